import { BulkheadFullError, CircuitOpenError, ConfigError, TimeoutError, UpstreamStatusError } from 'muruna';
import { describe, expect, test } from 'vitest';
import { EXPRESS_VERSIONS, send } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

describe.each(EXPRESS_VERSIONS)('errorHandler() on %s', (_version, express) => {
  async function failWith(error, { hasMiddleware = true } = {}) {
    const { resilience, logs } = instance();
    const passedOn = [];
    const app = express();
    if (hasMiddleware) app.use(resilience.middleware());
    app.use((_req, _res, next) => next(error), resilience.errorHandler());
    app.use((other, _req, res, _next) => {
      passedOn.push(other);
      res.sendStatus(other.status ?? 500);
    });
    return { logs, passedOn, reply: await send(await serve(app), { headers: { 'x-correlation-id': 'c-1' } }) };
  }

  test.each([
    [new UpstreamStatusError('shipping', 401, {}, 'secret'), 502, undefined],
    [new CircuitOpenError('shipping', 4200), 503, '5'],
    [new BulkheadFullError('shipping'), 503, '1'],
    [new TimeoutError('shipping', 'attempt', 2000), 504, undefined],
    [new ConfigError('secret'), 500, undefined],
  ])('answers %s as problem details that tell nothing of the cause', async (error, status, retryAfter) => {
    const { reply, logs, passedOn } = await failWith(error);
    expect(reply).toMatchObject({ status, body: { status, code: error.code, correlationId: 'c-1' } });
    expect(reply.headers['retry-after']).toBe(retryAfter);
    expect(JSON.stringify(reply.body)).not.toMatch(/shipping|secret|401/);
    expect(logs).toMatchObject([{ level: 50, err: { code: error.code } }]);
    expect(passedOn).toEqual([]);
  });

  test.each([true, false])('logs another error once and passes it on (middleware: %s)', async (hasMiddleware) => {
    const error = Object.assign(new Error('no such order'), { status: 404 });
    const { reply, logs, passedOn } = await failWith(error, { hasMiddleware });
    expect(reply.status).toBe(404);
    expect(passedOn[0]).toBe(error);
    expect(logs).toMatchObject([{ err: { message: 'no such order' } }]);
  });
});

test.each([
  ['errorHandler', /errorHandler\(\).*format/],
  ['ops', 'ops() takes no options'],
])('%s() refuses an unknown option instead of ignoring it', (maker, message) => {
  expect(() => instance().resilience[maker]({ format: 'json' })).toThrow(message);
});
