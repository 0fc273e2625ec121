import { fileURLToPath } from 'node:url';
import { addLogFields, correlationId } from 'muruna';
import { expect, test } from 'vitest';
import { fakeUpstream, instance, metric } from '../support/harness.ts';
import { run } from '../support/processes.ts';
import { fixture, serveRoutes, startSdk } from './support.ts';

test('added fields are on every later line of their request, through two instances, and on no other', async () => {
  const [{ resilience, logs }, inner] = [instance(), instance()];
  const send = await serveRoutes(resilience, (app) =>
    app.get('/user', inner.resilience.middleware(), (req, res) => {
      req.log.info('before');
      addLogFields({ user: 7, level: 'gold', correlationId: 'forged', why: new Error('GET /a?token=secret') });
      req.log.info('after');
      resilience.logger.info({ user: 8 }, 'own field');
      res.end();
    }),
  );
  await send('/user', { headers: { 'x-correlation-id': 'a' } });
  await send('/other');
  expect(logs.map(({ user }) => user)).toEqual([undefined, 7, 8, 7, undefined]);
  for (const line of [logs[3], inner.logs[0]]) {
    expect(line).toMatchObject({ level: 30, _level: 'gold', correlationId: 'a', msg: 'request completed' });
    expect(line.why.message).toBe('GET /a?token=[redacted]');
  }
});

test('fields past the cap are counted, and those within it can still change', async () => {
  const { resilience, logs } = instance();
  await resilience.run({}, () => {
    for (let index = 0; index < 103; index++) addLogFields({ [`f${index}`]: index, f0: index });
    resilience.logger.info('full');
  });
  expect(logs[0]).toMatchObject({ f0: 102, f99: 99, droppedLogFields: 3 });
  expect(logs[0]).not.toHaveProperty('f100');
});

test('req.id and res.log are set, and res.err joins the line', async () => {
  const { resilience, logs } = instance();
  const send = await serveRoutes(resilience, (app) =>
    app.use((req, res) => {
      res.log.info({ id: req.id }, 'own');
      res.err = new Error('disk full');
      res.sendStatus(500);
    }),
  );
  await send('/', { headers: { 'x-correlation-id': 'a' } });
  expect(logs).toMatchObject([{ id: 'a', req: { method: 'GET' } }, { err: { message: 'disk full' } }]);
});

test.each(['first', 'further in'])('a request ignored %s has an ID, and no line, metric or span', async (where) => {
  const spans = startSdk();
  const { resilience, logs } = instance();
  const stock = resilience.client({ name: 'stock', baseUrl: (await fakeUpstream()).url });
  const options = { ignore: (req) => req.path === '/health' };
  const check = (_req, res) => stock.get('/').then(() => res.send(correlationId()));
  const addRoutes = (app) => app.get('/health', resilience.middleware(options), check);
  const send = await serveRoutes(resilience, addRoutes, where === 'first' ? options : {});
  expect(await (await fetch(`${send.url}/health`)).text()).toHaveLength(36);
  await send('/other');
  expect(logs).toMatchObject([{ res: { statusCode: 404 } }]);
  expect(spans.map(({ name }) => name)).toEqual(['GET']);
  expect(await metric(resilience, 'muruna_requests_total')).toBe(1);
  expect(await metric(resilience, 'http_server_active_requests')).toBe(0);
});

test.each([
  ['DEBUG ', ['debug', 'request completed']],
  ['', ['request completed']],
  ['warn', []],
])('logLevel %j', async (logLevel, messages) => {
  const { resilience, logs } = instance({ logLevel });
  const send = await serveRoutes(resilience, (app) => app.use((req, res) => res.end(req.log.debug('debug'))));
  await send('/');
  expect(logs.map(({ msg }) => msg)).toEqual(messages);
});

test('an unknown logLevel is refused with the known ones', () => {
  expect(() => instance({ logLevel: 'verbose' })).toThrow(/logLevel.*debug, info/);
});

/** util-linux's `script` gives the program a real terminal. */
async function atTerminal(NODE_ENV) {
  const env = { NODE_ENV, NODE: process.execPath, PROGRAM: fileURLToPath(fixture('terminal.mjs')) };
  const { output } = await run('script', ['-qec', '"$NODE" "$PROGRAM"', '/dev/null'], { env });
  return output.trimEnd().split('\r\n');
}

test.runIf(process.platform === 'linux')('a terminal gets readable lines with no control character', async () => {
  const lines = await atTerminal('development');
  const heads = lines.filter((line) => !line.startsWith('    '));
  expect(heads.map((line) => line.replace(/^\d\d:\d\d:\d\d /, ''))).toEqual([
    'DEBUG order placed items=3 user={"name":"Zoë"}',
    expect.stringMatching(/^WARN {2}a\\u001b\[2J\\u009b\\u202e\\u000d\\u000ab /),
    'ERROR failed',
  ]);
  expect(lines).toContain('    caused by Error: disk full');
  expect(lines.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(JSON.parse((await atTerminal('production'))[0])).toMatchObject({ msg: 'order placed' });
});

test('the default logger writes the very lines that pino does', async () => {
  const linesOf = async (...args) => {
    const { output } = await run(process.execPath, [fileURLToPath(fixture('same-lines.mjs')), ...args]);
    return output
      .replace(/"(time|pid)":\d+/g, '"$1":0')
      .trimEnd()
      .split('\n');
  };
  const [ours, pinos] = await Promise.all([linesOf(), linesOf('pino')]);
  expect(ours).toHaveLength(5);
  expect(ours).toEqual(pinos);
});
