import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeUpstream } from '../support/harness.ts';
import { ROOT, run } from '../support/processes.ts';

const script = (code, ...flags) =>
  run(process.execPath, [...flags, '--input-type=module', '--eval', code], { cwd: join(ROOT, 'test') });

test('muruna/core guards work and reports events without loading Express, undici, pino or prom-client', async () => {
  const result = await script(`
    import { createRequire } from 'node:module';
    import { CircuitOpenError, policy } from 'muruna/core';
    const db = policy({ name: 'db', breaker: { consecutiveFailures: 1 } });
    db.on('breaker', ({ to }) => console.log(to));
    await db.run(() => Promise.reject(new Error('down')), { fallback: null });
    console.log(await db.run(() => 1).catch((error) => error instanceof CircuitOpenError));
    const loaded = Object.keys(createRequire(import.meta.url).cache);
    console.log(loaded.filter((file) => /node_modules.(express|undici|pino|prom-client)/.test(file)));
  `);
  expect(result).toEqual({ code: 0, output: 'open\ntrue\n[]\n' });
});

test('a script exits by itself with a long timeout unspent, a breaker open and a connection kept alive', async () => {
  const upstream = await fakeUpstream();
  upstream.script({ status: 500, headers: { 'keep-alive': 'timeout=600', connection: 'keep-alive' } });
  const result = await script(`
    import { createResilience } from 'muruna';
    import { pino } from 'pino';
    const shipping = createResilience({ service: 'job', logger: pino({ level: 'silent' }) }).client({
      name: 'shipping',
      baseUrl: '${upstream.url}',
      timeoutMs: 600_000,
      breaker: { consecutiveFailures: 1, openMs: 600_000 },
    });
    console.log((await shipping.get('/', { fallback: 'estimate' })).data);
  `);
  expect(result).toEqual({ code: 0, output: 'estimate\n' });
});

test('a script does not exit during a backoff, or before a hung call has timed out', async () => {
  const result = await script(`
    import { policy } from 'muruna/core';
    const db = policy({ name: 'db', timeoutMs: 100, deadlineMs: 600_000, retry: { baseMs: 200, jitter: 'none' } });
    await db.run(() => 'leaves the timer idle');
    const steps = [() => new Promise(() => {}), () => Promise.reject(new Error('down')), () => 'third time'];
    console.log(await db.run(({ attempt }) => steps[attempt - 1]()));
  `);
  expect(result).toEqual({ code: 0, output: 'third time\n' });
});

test('a signal that only the call holds still fires after a garbage collection', async () => {
  const code = `
    import { policy } from 'muruna/core';
    const db = policy({ name: 'db', timeoutMs: 600_000 });
    const call = db.run(() => new Promise(() => {}), { signal: AbortSignal.timeout(200) });
    setTimeout(gc, 10);
    console.log(await call.catch((error) => error.code));
  `;
  expect(await script(code, '--expose-gc')).toEqual({ code: 0, output: 'CANCELLED\n' });
});
