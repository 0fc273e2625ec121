import express from 'express';
import { correlationId } from 'muruna';
import { pino, stdSerializers } from 'pino';
import { expect, test } from 'vitest';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';
import { serveRoutes } from './support.ts';

const SECRETS = { headers: { authorization: 'SECRET', 'x-correlation-id': 'a' } };

const broken = () => {
  throw new Error('broken hook');
};

/** A service whose logger has `loggerOptions`. `text` holds its lines as they were written. */
async function service(pinoHttp, loggerOptions = {}) {
  const [text, logs] = [[], []];
  const logger = pino(loggerOptions, { write: (line) => text.push(line) && logs.push(JSON.parse(line)) });
  const { resilience } = instance({ logger });
  const addRoutes = (app) => {
    app.get('/ok', (req, res) => res.json({ id: req.id, correlationId: correlationId() }));
    app.get('/logs', (req, res) => res.end(req.log.info({ req, res }, 'own')));
    app.get('/binds', (req, res) => res.end(req.log.setBindings({ user: 7 })));
    app.get('/throws', () => {
      throw Object.assign(new Error('GET /a?token=SECRET failed'), { config: 'SECRET' });
    });
  };
  return { resilience, text, logs, send: await serveRoutes(resilience, addRoutes, { pinoHttp }) };
}

test("hooks are laid over Muruna's, and the error hooks get the real error", async () => {
  const { send, logs, text } = await service({
    customLogLevel: (_req, _res, error) => (error ? 'fatal' : 'warn'),
    customProps: (_req, res) => ({ isSent: res.headersSent }),
    customReceivedMessage: (req) => `${req.method} in`,
    customSuccessMessage: (req, res, ms) => `${req.method} ${res.statusCode} ${ms}`,
    customSuccessObject: (_req, _res, fields) => ({ ...fields, kind: 'good' }),
    customErrorMessage: (_req, _res, error) => error.message,
    customErrorObject: (_req, _res, error, fields) => ({ ...fields, length: error.config.length }),
  });
  await send('/ok', SECRETS);
  await send('/throws', SECRETS);
  const common = { correlationId: 'a', req: { method: 'GET' } };
  expect(logs).toMatchObject([
    { ...common, msg: 'GET in', isSent: false },
    { ...common, level: 40, msg: 'GET 200 0', route: '/ok', kind: 'good', isSent: true },
    { msg: 'GET in' },
    { ...common, level: 60, msg: 'GET /a?token=[redacted] failed', length: 6, res: { statusCode: 500 } },
  ]);
  expect(text[1].match(/isSent/g)).toHaveLength(1);
  expect(text.join('')).not.toContain('SECRET');
});

test('serializers get what pino-http gives them, and keys, redaction and useLevel apply', async () => {
  const { send, logs, text } = await service({
    serializers: { req: ({ id, url, raw }) => ({ id, url, ip: raw.ip }), res: stdSerializers.res },
    customAttributeKeys: { req: 'request', res: 'reply', err: 'failure', responseTime: 'ms' },
    redact: ['*.ip'],
    useLevel: 'warn',
  });
  await send('/ok', SECRETS);
  await send('/throws', SECRETS);
  expect(logs).toMatchObject([
    { level: 40, request: { id: 'a', url: '/ok', ip: '[Redacted]' }, reply: { statusCode: 200, headers: {} }, ms: 0 },
    { level: 50, failure: { message: 'GET /a?token=[redacted] failed' } },
  ]);
  expect(text.join('')).not.toMatch(/SECRET|"(req|res|err|muruna\.req)"/);
});

test.each([
  ['text', () => 'mine-1', 'mine-1'],
  ['a number', () => 12, '12'],
  ['nothing', () => undefined, 'a'],
  ['unsafe text', () => 'x\r\ny: 1', 'a'],
])('the correlation ID when genReqId gives %s', async (_, genReqId, id) => {
  const { send, logs } = await service({ genReqId });
  const reply = await fetch(`${send.url}/ok`, SECRETS);
  expect(await reply.json()).toEqual({ id, correlationId: id });
  expect([reply.headers.get('x-correlation-id'), logs[0].correlationId]).toEqual([id, id]);
});

test.each([false, { ignore: (req) => req.path === '/logs' }])(
  'autoLogging %j leaves out the line, and keeps req.log and the metrics',
  async (autoLogging) => {
    const { send, logs, resilience } = await service({ autoLogging });
    await send('/logs', SECRETS);
    expect(logs).toMatchObject([{ msg: 'own', correlationId: 'a' }]);
    expect(await metric(resilience, 'muruna_requests_total')).toBe(1);
  },
);

test("quietReqLogger leaves req off req.log's lines, and bindings set on req.log join the request's line", async () => {
  const quiet = await service({ quietReqLogger: true, customReceivedMessage: () => 'in' });
  await quiet.send('/ok', SECRETS);
  expect(quiet.logs.map(({ reqId, req }) => [reqId, req])).toEqual([
    ['a', undefined],
    ['a', { method: 'GET' }],
  ]);
  const { send, logs } = await service();
  await send('/binds');
  await send('/ok');
  expect(logs.map(({ user }) => user)).toEqual([7, undefined]);
});

test.each([
  ...['genReqId', 'customLogLevel', 'customProps', 'customSuccessMessage', 'customSuccessObject'].flatMap((name) => [
    [name, { [name]: broken }],
    [name, { [name]: async () => broken() }],
  ]),
  ['customErrorMessage', { customErrorMessage: broken }],
  ['customErrorObject', { customErrorObject: broken }],
  ['customReceivedObject', { customReceivedObject: broken }],
  ['ignore', { autoLogging: { ignore: broken } }],
  ...['req', 'res', 'err'].map((name) => [`serializers.${name}`, { serializers: { [name]: broken } }]),
])('a %s that fails harms no request, loses no line and is reported once', async (name, pinoHttp) => {
  const { send, logs } = await service(pinoHttp);
  const statuses = [];
  for (const path of ['/ok', '/throws', '/ok', '/throws']) statuses.push((await send(path)).status);
  expect(statuses).toEqual([200, 500, 200, 500]);
  expect(logs.filter(({ route }) => route).map(({ level }) => level)).toEqual([30, 50, 30, 50]);
  expect(logs.filter(({ msg }) => msg?.includes('threw'))).toMatchObject([
    { msg: `The request log's ${name} threw.`, err: { message: 'broken hook' } },
  ]);
});

test('a logger that throws at every line harms no request', async () => {
  const { send, resilience } = await service(undefined, { mixin: broken });
  expect((await send('/logs')).status).toBe(200);
  expect(await metric(resilience, 'muruna_warnings_total')).toBe(1);
});

test("the logger's own serializers and keys are kept, and write a field once", async () => {
  const serializers = { req: (req) => ({ auth: req.headers.authorization }), res: () => 'mine' };
  const { send, logs, text } = await service(undefined, { serializers, errorKey: 'error', messageKey: 'message' });
  await send('/logs', { headers: { authorization: 'asked for' } });
  await send('/throws', SECRETS);
  expect(logs.map(({ req, res }) => [req, res])).toEqual([
    [{ auth: 'asked for' }, 'mine'],
    [{ method: 'GET' }, { statusCode: 200 }],
    [{ method: 'GET' }, { statusCode: 500 }],
  ]);
  expect(text[0].match(/"req"/g)).toHaveLength(1);
  expect(logs[2]).toMatchObject({ message: 'request errored', error: { type: 'Error' } });
  expect(text.join('')).not.toMatch(/SECRET|"err"/);
});

test.each([
  ['its own', (error) => ({ length: error.config.length }), { length: 6 }],
  ["pino's, which would write every field", stdSerializers.err, { message: 'GET /a?token=[redacted] failed' }],
  ["pino's other", stdSerializers.errWithCause, { message: 'GET /a?token=[redacted] failed' }],
])("the logger's serializer of errors, where it is %s", async (_, err, written) => {
  const { send, logs, text } = await service(undefined, { serializers: { err } });
  await send('/throws');
  expect(logs[0].err).toMatchObject(written);
  expect(text[0]).not.toContain('SECRET');
});

test.each(['logger', 'stream'])(
  "a %s of pino-http's own gets the request's lines, masked and with IDs",
  async (key) => {
    const lines = [];
    const stream = { write: (line) => lines.push(JSON.parse(line)) };
    const { send, logs } = await service(
      key === 'logger' ? { logger: pino({ name: 'x' }, stream) } : { stream, name: 'x' },
    );
    await send('/throws', SECRETS);
    expect(logs).toEqual([]);
    expect(lines).toMatchObject([{ name: 'x', service: 'test', correlationId: 'a', msg: 'request errored' }]);
    expect(JSON.stringify(lines)).not.toContain('SECRET');
  },
);

test.each(['timestamp', 'customLogLevl'])('pinoHttp.%s, which would do nothing, is refused', (name) => {
  expect(() => instance().resilience.middleware({ pinoHttp: { [name]: false } })).toThrow(
    new RegExp(`pinoHttp.${name} would have no effect`),
  );
});

test('pinoHttp on a middleware() further in is reported once', async () => {
  const { resilience, logs } = instance();
  const send = await serveRoutes(resilience, (app) => app.use(resilience.middleware({ pinoHttp: { level: 'warn' } })));
  await send('/');
  await send('/');
  expect(logs.map(({ msg }) => msg)).toEqual([
    expect.stringContaining('pinoHttp'),
    ...Array(2).fill('request completed'),
  ]);
});

test('a caller that left before middleware() gets its line through the same hooks', async () => {
  const { resilience, logs } = instance();
  const caller = new AbortController();
  const waitForHangUp = (_req, res, next) => {
    res.on('close', () => setImmediate(next));
    caller.abort();
  };
  const middleware = resilience.middleware({ pinoHttp: { customSuccessMessage: () => 'mine' } });
  const url = await serve(express().use(waitForHangUp, middleware, (_req, res) => setImmediate(() => res.end())));
  await Promise.all([nextEvent(resilience, 'request'), fetch(url, { signal: caller.signal }).catch(String)]);
  await expect.poll(() => logs).toMatchObject([{ level: 40, msg: 'mine', res: { statusCode: 499 } }]);
});
