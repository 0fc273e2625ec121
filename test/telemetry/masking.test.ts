import { createResilience } from 'muruna';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveRoutes } from './support.ts';

const MASKED = 'GET /a?token=[redacted] failed';
const failure = () => Object.assign(new Error('GET /a?token=SECRET failed'), { config: { auth: 'SECRET' } });

function logging(options = {}) {
  const lines = [];
  const parent = pino(options, { write: (line) => lines.push(line) });
  const resilience = createResilience({ service: 'test', logger: parent });
  onTestFinished(() => resilience.close());
  return { resilience, parent, lines };
}

const CALLS = [
  (log, error) => log.error(error),
  (log, error) => log.fatal(error),
  (log, err) => log.error({ err }),
  (log, error) => log.warn({ error }),
  (log, error) => log.info({ results: [{ reason: error }] }, 'settled'),
  (log, error) => log.error({ id: 1 }, error),
  (log, error) => log.error(error, error.message),
  (log, err) => log.error({ err }, `no luck: ${err.message}`),
  (log, error) => log.error('no luck: %s', error),
  (log, error) => log.error({}, 'no luck: %o and %j', error, { error }),
  (log, error) => log.child({ error }).info('no luck'),
  (log, err) => log.child({ err }).info('no luck'),
  (log, error) => log.error(error.message),
  (log, error) => log.error(error.stack),
  (log, error) => log.warn({ id: 1 }, `no luck: ${error}`),
  (log, error) => log.fatal('no luck: %s', error.message),
  (log, error) => log.error({ error: error.message }, 'no luck'),
  (log, { message, stack }) => log.warn({ message, stack }),
];

describe.each([
  ['the logger', {}, (logger) => logger],
  ['a child', {}, (logger) => logger.child({ job: 1 })],
  ['a child with its own level', {}, (logger) => logger.child({}, { level: 'debug' })],
  ['a parent with other keys', { errorKey: 'error', messageKey: 'message', redact: ['card'] }, (logger) => logger],
])('%s', (_, options, pick) => {
  test.each(CALLS)('masks the error in %s', (call) => {
    const { resilience, lines } = logging(options);
    const error = failure();

    call(pick(resilience.logger), error);

    expect(lines).toEqual([expect.stringContaining(MASKED)]);
    expect(lines[0]).not.toContain('SECRET');
    expect(error.message).toContain('SECRET');
  });
});

test('req.log masks them all too', async () => {
  const { resilience, lines } = logging();
  const send = await serveRoutes(resilience, (app) =>
    app.get('/', (req, res) => {
      for (const call of CALLS) call(req.log, failure());
      res.end();
    }),
  );

  await send('/');

  expect(lines.filter((line) => line.includes(MASKED))).toHaveLength(CALLS.length);
  expect(lines.join('')).not.toContain('SECRET');
});

test("the application's text, hook, serializer and changes of level are kept", () => {
  const hooks = {
    logMethod(args, method) {
      method.call(this, { ...args[0], isHooked: true }, args[1]);
    },
  };
  const { resilience, parent, lines } = logging({
    hooks,
    serializers: { failure: (error) => error.config.auth.length },
  });

  parent.level = 'debug';
  resilience.logger.debug({ failure: failure() }, 'GET /search?q=tea');
  resilience.logger.child({}, { level: 'trace' }).trace({}, 'deeper');

  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { failure: 6, isHooked: true, msg: 'GET /search?q=tea' },
    { isHooked: true, msg: 'deeper' },
  ]);
});

test.each([
  ['ordinary words', ['Basic subscription ended'], 'Basic subscription ended'],
  ['long text', ['word '.repeat(2000)], 'word '.repeat(2000)],
  ['a placeholder', ['GET /a?page=%d failed: %s', 2, 'timeout'], 'GET /a?page=2 failed: timeout'],
])('a warning with %s is kept whole', (_, args, msg) => {
  const { resilience, lines } = logging();
  resilience.logger.warn({ url: '/search?q=tea' }, ...args);
  expect(JSON.parse(lines[0])).toMatchObject({ url: '/search?q=tea', msg });
});

describe.each([
  ['fields', ({ message, stack }) => ({ message, stack })],
  ['text', (error) => `${error}`],
])("the application's serializer of errors that gives %s has the message masked", (_, err) => {
  test.each(['logger', 'pinoHttp'])('on its %s', async (where) => {
    const options = { [where]: { serializers: { err }, ...(where === 'pinoHttp' && { wrapSerializers: false }) } };
    const { resilience, lines } = logging(options.logger);
    const addRoutes = (app) => app.use((_req, _res, next) => next(failure()));
    await (await serveRoutes(resilience, addRoutes, { pinoHttp: options.pinoHttp }))('/');
    expect(lines).toEqual([expect.stringContaining(MASKED)]);
    expect(lines[0]).not.toContain('SECRET');
  });
});
