import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, run } from '../support/processes.ts';

test('a million distinct paths leave memory flat', async () => {
  const script = `
    import { createResilience } from 'muruna';
    import { pino } from 'pino';
    const resilience = createResilience({ service: 'job', logger: pino({ level: 'silent' }) });
    const client = resilience.client({ name: 'api', baseUrl: 'http://127.0.0.1:1', breakerMode: 'open' });
    const wordFor = (number) => number.toString(26).replace(/[0-9]/g, (digit) => 'qrstuvwxyz'[digit]);
    const heapAfter = async (from, to) => {
      for (let id = from; id < to; id++) {
        await client.get('/' + wordFor(id % 60) + '/' + wordFor(id % 977) + '/' + wordFor(id) + '/' + id).catch(() => 0);
      }
      gc();
      return process.memoryUsage().heapUsed;
    };
    const before = await heapAfter(0, 100_000);
    console.log((await heapAfter(100_000, 1_000_000)) - before);
  `;
  const { output } = await run(process.execPath, ['--expose-gc', '--input-type=module', '--eval', script], {
    cwd: join(ROOT, 'test'),
  });
  expect(Number(output)).toBeLessThan(3_000_000);
}, 180_000);
