import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import express from 'express';
import { destination, pino } from 'pino';
import { expect, test } from 'vitest';
import { fakeUpstream, instance, metric, nextEvent, serve } from '../support/harness.ts';
import { scratchFolder } from '../support/processes.ts';
import { serveRoutes } from './support.ts';

const [INFO, WARN, ERROR] = [30, 40, 50];

test('a request gets one line, with a fixed list of fields', async () => {
  const { resilience, logs, clock } = instance();
  const send = await serveRoutes(resilience, (app) =>
    app.get('/orders/:id', (_req, res) => clock.advance(12).then(() => res.cookie('session', 'secret').end())),
  );
  await send('/orders/7?token=secret', { headers: { authorization: 'secret', 'x-correlation-id': 'order-1' } });
  const { time, pid, hostname, ...fields } = logs[0];
  expect(logs).toHaveLength(1);
  expect(fields).toEqual({
    level: INFO,
    service: 'test',
    correlationId: 'order-1',
    req: { method: 'GET' },
    route: '/orders/:id',
    res: { statusCode: 200 },
    responseTime: 12,
    msg: 'request completed',
  });
});

test('the path is logged only on request, and never the query', async () => {
  const { resilience, logs } = instance();
  const send = await serveRoutes(resilience, () => undefined, { recordPath: true });
  await send('/missing?token=secret');
  expect(logs).toMatchObject([{ level: INFO, path: '/missing', res: { statusCode: 404 } }]);
});

test('a 500 is an error with the real cause, and none is made up when there is none', async () => {
  const { resilience, logs } = instance();
  const send = await serveRoutes(resilience, (app) => {
    app.get('/thrown', () => {
      const config = { headers: { authorization: 'secret' } };
      throw Object.assign(new RangeError('no such shelf', { cause: new Error('disk full') }), { config });
    });
    app.get('/plain', (_req, res) => res.sendStatus(500));
  });
  await send('/thrown');
  await send('/plain');
  expect(logs).toMatchObject([
    { level: ERROR, err: { type: 'RangeError', message: 'no such shelf', cause: { message: 'disk full' } } },
    { level: ERROR, msg: 'request errored' },
  ]);
  expect(logs[0].err.stack).toContain('logs.test.ts');
  expect(logs[1]).not.toHaveProperty('err');
  expect(JSON.stringify(logs)).not.toContain('secret');
});

test('a refusal is a warning that names its guard', async () => {
  const { resilience, logs } = instance();
  const send = await serveRoutes(resilience, (app) =>
    app.use(resilience.rateLimit({ name: 'api', limit: 1, windowMs: 1000 })),
  );
  await send('/');
  await send('/');
  expect(logs[1]).toMatchObject({ level: WARN, msg: 'request refused', refusedBy: { kind: 'limit', name: 'api' } });
});

test('a caller that leaves in mid-upload is one warning, and no error of ours', async () => {
  const { resilience, logs } = instance();
  const arrivals = new EventEmitter();
  const { url } = await serveRoutes(resilience, (app) =>
    app.use((req, res, next) => {
      express.json()(req, res, next);
      arrivals.emit('request');
    }),
  );
  const upload = request(url, { method: 'POST', headers: { 'content-type': 'application/json' } });
  upload.on('error', () => undefined).write('{');
  await once(arrivals, 'request');
  upload.destroy();
  await nextEvent(resilience, 'request');
  expect(logs[0]).toMatchObject({ level: WARN, msg: 'request aborted' });
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'aborted' })).toBe(1);
});

test('a caller that left during an earlier middleware still gets its line', async () => {
  const { resilience, logs } = instance();
  const caller = new AbortController();
  const waitForHangUp = (_req, res, next) => {
    res.on('close', () => setImmediate(next));
    caller.abort();
  };
  const url = await serve(express().use(waitForHangUp, resilience.middleware()));
  await Promise.all([nextEvent(resilience, 'request'), fetch(url, { signal: caller.signal }).catch(String)]);
  expect(logs).toMatchObject([{ level: WARN, msg: 'request aborted', res: { statusCode: 499 } }]);
  expect(await metric(resilience, 'http_server_active_requests')).toBe(0);
});

test('an error after the reply has begun is an error, although the status was 200', async () => {
  const { resilience, logs } = instance();
  const send = await serveRoutes(resilience, (app) =>
    app.get('/', (_req, res, next) => res.write('part', () => next(new Error('cursor lost')))),
  );
  await send('/');
  expect(logs).toMatchObject([{ level: ERROR, msg: 'request errored', err: { message: 'cursor lost' } }]);
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'error' })).toBe(1);
});

test('a write past the end of a reply is one error line', async () => {
  const { resilience, logs } = instance();
  const send = await serveRoutes(resilience, (app) =>
    app.get('/', (_req, res) => res.end('x'.repeat(16_000_000)).write('more')),
  );
  await send('/', { headers: { 'x-correlation-id': 'late' } });
  expect(logs).toMatchObject([
    { level: ERROR, correlationId: 'late', res: { statusCode: 200 }, err: { code: 'ERR_STREAM_WRITE_AFTER_END' } },
  ]);
});

test('req.log keeps its own ID inside another request, and logs no headers when handed req or res', async () => {
  const { resilience, logs } = instance();
  const loggers = [];
  const send = await serveRoutes(resilience, (app) =>
    app.get('/', (req, res) => {
      loggers.push(req.log.child({ part: 'cart' }));
      loggers[0].info({ req, res }, 'own line');
      res.end();
    }),
  );
  for (const id of ['a', 'b']) await send('/', { headers: { 'x-correlation-id': id, authorization: 'secret' } });
  expect(logs.map(({ correlationId }) => correlationId)).toEqual(['a', 'a', 'a', 'b']);
  expect(JSON.stringify(logs)).not.toContain('secret');
});

test('a failed call is one line however many attempts it took, and a warning if a fallback served', async () => {
  const { resilience, logs } = instance();
  const baseUrl = (await fakeUpstream()).always(503).url;
  const shipping = resilience.client({ name: 'shipping', baseUrl, retry: { baseMs: 0 } });
  await shipping.get('/').catch(String);
  await shipping.get('/', { fallback: 10 });
  expect(logs).toMatchObject([
    { level: ERROR, msg: 'call to shipping failed after 3 attempts', err: { upstreamStatus: 503 } },
    { level: WARN, servedFrom: 'fallback' },
  ]);
});

test("the application's logger keeps its level, bindings, mixin and redaction, and is itself unchanged", async () => {
  const lines = [];
  const options = {
    level: 'warn',
    base: { service: 'mine' },
    mixin: () => ({ correlationId: 'job', zone: 'a' }),
    redact: ['card'],
  };
  const logger = pino(options, { write: (line) => lines.push(line) });
  const { resilience } = instance({ logger });
  const send = await serveRoutes(resilience, (app) =>
    app.get('/', (_req, res) => {
      resilience.logger.warn({ card: '4242' }, 'ours');
      logger.warn('theirs');
      res.end();
    }),
  );
  await send('/', { headers: { 'x-correlation-id': 'order-1' } });
  resilience.logger.warn('outside');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { msg: 'ours', service: 'mine', zone: 'a', card: '[Redacted]', correlationId: 'order-1' },
    { msg: 'theirs', correlationId: 'job' },
    { msg: 'outside', correlationId: 'job' },
  ]);
  expect(lines[0].match(/"service"/g)).toHaveLength(1);
});

test('close() writes out a buffered log', async () => {
  const file = join(scratchFolder(), 'log');
  const stream = destination({ dest: file, sync: false, minLength: 4096 });
  await once(stream, 'ready');
  const { resilience } = instance({ logger: pino(stream) });
  resilience.logger.info('last words');
  expect(readFileSync(file, 'utf8')).toBe('');
  await resilience.close();
  expect(readFileSync(file, 'utf8')).toContain('last words');
});

test("an error from another realm, as Node's own are under Jest, is described and masked like any other", () => {
  const { resilience, logs } = instance();
  const make = "Object.assign(new AggregateError([new Error('inner')], 'at https://a.test/?key=secret'), given)";
  const error = runInNewContext(make, { given: { code: 'EFOREIGN', token: 'secret' } });
  resilience.logger.error(error);
  resilience.logger.error({ cause: error }, error.message);
  const described = { code: 'EFOREIGN', stack: expect.stringContaining('    at '), errors: [{ message: 'inner' }] };
  expect(logs).toMatchObject([{ err: described }, { cause: described }]);
  expect(JSON.stringify(logs)).not.toContain('secret');
});
