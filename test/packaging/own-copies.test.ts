// An application may pass objects from its own, older copies of the libraries that Muruna uses.
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis5';
import { createResilience } from 'muruna';
import { pino } from 'pino8';
import { Counter, Registry } from 'prom-client14';
import { expect, onTestFinished, test } from 'vitest';
import { instance } from '../support/harness.ts';
import { ROOT, run } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { serveRoutes } from '../telemetry/support.ts';

test('an ioredis 5 client, a pino 8 logger and a prom-client 14 registry fit the types', async () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];
  const file = fileURLToPath(new URL('consumer/own-copies.mts', import.meta.url));
  expect(await run(`${ROOT}/node_modules/.bin/tsc`, [...flags, file], { cwd: ROOT })).toEqual({ code: 0, output: '' });
}, 60_000);

test("with a pino 8 logger, req.log and its children mask errors and carry the request's ID", async () => {
  const lines = [];
  const { resilience } = instance({ logger: pino({}, { write: (line) => lines.push(JSON.parse(line)) }) });
  const error = Object.assign(new Error('GET /a?token=SECRET failed'), { config: { auth: 'SECRET' } });
  const send = await serveRoutes(resilience, (app) =>
    app.get('/', (req, res) => {
      req.log.error(error);
      req.log.child({ job: 1 }).warn({ error });
      res.end();
    }),
  );

  await send('/', { headers: { 'X-Correlation-Id': 'a' } });

  expect(lines.map(({ correlationId }) => correlationId)).toEqual(['a', 'a', 'a']);
  expect(JSON.stringify(lines)).not.toContain('SECRET');
});

test('a logger from a pino before 8.14 is refused at start-up', () => {
  const logger = Object.assign(pino(), { version: '8.9.0' });
  expect(() => createResilience({ service: 'shop', logger })).toThrow('pino 8.9.0, and Muruna needs 8.14 or later');
});

test("a prom-client 14 registry holds Muruna's metrics beside its own", async () => {
  const registry = new Registry();
  new Counter({ name: 'orders_total', help: 'Orders.', registers: [registry] }).inc();
  const { resilience } = instance({ registry });
  const send = await serveRoutes(resilience, (app) => app.get('/', (_req, res) => res.end()));
  await send('/');
  expect(await registry.metrics()).toMatch(/^orders_total 1$.*^muruna_requests_total\{outcome="success"\} 1$/ms);
});

describeWith('redis-server')('an ioredis 5 client', () => {
  test('shares a limit between instances', async () => {
    const redis = new Redis((await startRedis()).url, { lazyConnect: true });
    onTestFinished(() => redis.disconnect());
    const options = { name: 'api', limit: 1, windowMs: 60_000, onStoreFailure: 'refuse' };
    const [first, second] = [1, 2].map(() => instance({ redis }).resilience.rateLimit(options));
    await expect.poll(async () => (await first.consume('ada')).isAllowed, { timeout: 20_000 }).toBe(true);
    await expect.poll(async () => (await second.getKey('ada'))?.totalHits, { timeout: 20_000 }).toBe(1);
  });
});
