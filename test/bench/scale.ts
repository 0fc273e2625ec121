import { keyDigest, MemoryLimitStore } from '../../dist/core/index.js';
import { quantile, show } from './report.ts';

const RULE = { scope: 'limit:api', algorithm: 'sliding-window', limit: 1e9, windowMs: 6e5, burst: 1, maxKeys: 1e6 };
const SAMPLE = 200_000;

/** Half of the timed decisions are for known keys, at random, and half for new ones that push others out. */
export function scale() {
  console.log('\nTime for a limit decision in memory, hashing included, with the table full');
  const tables = [100_000, 1_000_000].map((size) => {
    const [store, rule] = [new MemoryLimitStore({ now: () => 1 }), { ...RULE, maxKeys: size }];
    const decide = (index) => store.decide(keyDigest(`key${index}`), 1, rule);
    for (let index = 0; index < size; index++) decide(index);
    return { size, decide, keys: size, times: [] };
  });
  for (let round = 0; round < 9; round++) {
    for (const table of tables) {
      const startedAt = performance.now();
      for (let index = 0; index < SAMPLE; index++) {
        table.decide(index % 2 ? table.keys++ : table.keys - Math.ceil(Math.random() * table.size));
      }
      table.times.push(((performance.now() - startedAt) * 1000) / SAMPLE);
    }
  }
  for (const { size, times } of tables)
    console.log(`  ${show(size).padStart(9)} keys: ${show(quantile(times, 0.5))} µs`);
}
