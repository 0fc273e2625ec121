import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.ts';

test('clients take turns, and the excess always belongs to the client that has most', () => {
  const step = fc.tuple(fc.constantFrom('add', 'add', 'take', 'delete'), fc.constantFrom(...'aaabbcd'), fc.boolean());
  fc.assert(
    fc.property(fc.array(step, { maxLength: 200, size: 'max' }), (steps) => {
      const queue = new FairQueue();
      let [items, turns] = [[], []];
      const itemsOf = (key) => items.filter((item) => item.key === key);
      for (const [action, key, isNewestFirst] of steps) {
        let gone;
        if (action === 'add') {
          items.push({ key });
          queue.add(items.at(-1), key, isNewestFirst);
          if (!turns.includes(key)) turns = isNewestFirst ? [key, ...turns] : [...turns, key];
        } else if (action === 'take') {
          gone = itemsOf(turns[0]).at(isNewestFirst ? -1 : 0);
          expect(queue.take(isNewestFirst)).toBe(gone);
          turns.push(turns.shift());
        } else {
          gone = itemsOf(key)[1] ?? { key };
          queue.delete(gone);
        }
        items = items.filter((item) => item !== gone);
        turns = turns.filter((other) => itemsOf(other).length > 0);

        const most = Math.max(0, ...turns.map((other) => itemsOf(other).length));
        const excess = queue.excessOver(key);
        expect(excess && itemsOf(excess.key).indexOf(excess)).toBe(
          most > itemsOf(key).length + 1 ? most - 1 : undefined,
        );
        expect(queue.size).toBe(items.length);
        expect([...queue].map((item) => items.indexOf(item))).toEqual([...items.keys()]);
      }
    }),
  );
});
