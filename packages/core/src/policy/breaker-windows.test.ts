import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TimeWindow } from './breaker-windows.ts';

test('a time window keeps no result past its end, and forgets none more than 1% early', () => {
  const gaps = fc.array(fc.oneof(fc.nat(12), fc.nat(400)), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(gaps, (gapsMs) => {
      const window = new TimeWindow();
      const times = [];
      for (const gapMs of gapsMs) {
        const now = (times.at(-1) ?? 0) + gapMs;
        times.push(now);
        window.record(true, now, 1000);
        expect(window.failures).toBeLessThanOrEqual(times.filter((at) => now - at < 1000).length);
        expect(window.failures).toBeGreaterThanOrEqual(times.filter((at) => now - at < 990).length);
      }
    }),
  );
});
