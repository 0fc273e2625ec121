// A request's transaction follows what its handler did, and never its socket.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import compression from 'compression';
import { markFailed, transactionOf } from 'muruna';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { begin, EXPRESS_VERSIONS, latch, send } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { eventually } from '../support/redis.ts';

const FILE = import.meta.filename;
const DOTS = { dotfiles: 'allow' };
const KEYED = { method: 'POST', headers: { 'idempotency-key': 'k' } };

describeWith('postgres')('a handler under idempotency({ store })', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await server.call('create table charges (id int)');
  });
  beforeEach(() => server.call('delete from charges'));
  afterAll(() => server.stop());

  const insert = (res) => transactionOf(res).query('insert into charges values (1)');
  const rows = async () => (await server.call('select from charges')).length;
  const noTransactionIsOpen = async () =>
    expect(await server.call("select from pg_stat_activity where state like 'idle in%'")).toEqual([]);

  describe.each(EXPRESS_VERSIONS)('on %s', (version, express) => {
    function guarded(...earlier) {
      const { resilience, clock } = instance();
      const store = resilience.postgres({ name: 'db', pool: server.pool(), timeoutMs: 60_000 });
      const caller = crypto.randomUUID();
      return {
        clock,
        app: express().use(
          ...earlier.map((make) => make(resilience)),
          resilience.idempotency({ name: 'pay', scope: () => caller, store }),
        ),
      };
    }

    /** Express 4 does not catch a rejection. */
    const caught = (handler) =>
      version === 'Express 5' ? handler : (req, res, next) => void handler(req, res, next).catch(next);

    const fail = caught(async (_req, res) => {
      await insert(res);
      throw Object.assign(new Error('no funds'), { status: 422 });
    });
    const answer = (_error, _req, res, _next) => res.sendStatus(422);

    test.each([
      ['use()', (app) => app.use(fail, answer)],
      ['use(), with no error handler', (app) => app.use(fail)],
      ['a route with its own error handler', (app) => app.post('/', fail, answer)],
      ['a router', (app) => app.use(express.Router().use(fail, answer))],
      ['a sub-app', (app) => app.use(express().use(fail, answer))],
      [
        'a router called from a function',
        (app, router = express.Router().use(fail, answer)) => app.use((...args) => router(...args)),
      ],
    ])('that throws in %s is rolled back, though the answer is 422', async (_case, mount) => {
      const url = await serve(mount(guarded().app));
      expect([(await send(url, KEYED)).status, await rows()]).toEqual([422, 0]);
    });

    test.each([
      [undefined, 200, 1],
      ['failed', 200, 2],
      ['failed', 422, 2],
    ])(
      'that calls markFailed commits, and under rerun: %s a %i and its retry leave %i rows',
      async (rerun, status, count) => {
        const { resilience } = instance();
        const store = resilience.postgres({ name: 'db', pool: server.pool(), timeoutMs: 60_000 });
        const caller = crypto.randomUUID();
        const keyed = resilience.idempotency({ name: 'pay', scope: () => caller, store, rerun });
        const app = express().use(resilience.middleware(), keyed, async (_req, res) => {
          await insert(res);
          markFailed();
          res.sendStatus(status);
        });
        const url = await serve(app);
        expect([(await send(url, KEYED)).status, (await send(url, KEYED)).status, await rows()]).toEqual([
          status,
          status,
          count,
        ]);
      },
    );

    test('commits after an error in earlier middleware that an error handler let pass', async () => {
      const optionalLogin = [(_req, _res, next) => next(new Error('no token')), (_error, _req, _res, next) => next()];
      const { app } = guarded((resilience) => [resilience.middleware(), optionalLogin]);
      const url = await serve(app.use((_req, res) => void insert(res).then(() => res.sendStatus(201))));
      expect([(await send(url, KEYED)).status, await rows()]).toEqual([201, 1]);
    });

    test.each([
      ['with a key', KEYED, 201, 1],
      ['without a key', { method: 'POST' }, 201, 1],
      ['with a 5xx', KEYED, 502, 0],
    ])('that throws after it has replied %s still reaches its caller', async (_case, request, status, kept) => {
      const errors = [];
      const handler = caught(async (_req, res) => {
        await insert(res);
        res.sendStatus(status);
        throw new Error('no receipt was sent');
      });
      const passOn = (error, _req, _res, next) => errors.push(error.message) && next(error);
      const url = await serve(guarded().app.use(handler, passOn));
      expect([(await send(url, request)).status, await rows()]).toEqual([status, kept]);
      expect(errors).toEqual(['no receipt was sent']);
    });

    /** The handler inserts, its caller leaves, and it then calls `reply`. */
    async function leftBefore(reply, ...inner) {
      const { app, clock } = guarded();
      const [inserted, replied] = [latch(), latch()];
      const handler = async (req, res, next) => {
        await insert(res);
        await new Promise((resolve) => inserted.open(req.socket.once('close', resolve)));
        try {
          await reply(res, next);
        } finally {
          replied.open();
        }
      };
      const url = await serve(app.use(...inner, caught(handler), (_error, _req, res, _next) => res.sendStatus(500)));
      const hangUp = begin(url, KEYED);
      await inserted;
      hangUp();
      await replied;
      return { url, clock };
    }

    async function* lines() {
      yield 'paid';
    }

    test.each([
      ['sendFile', (res) => res.sendFile(FILE, DOTS)],
      ['download', (res) => res.download(FILE, 'receipt', DOTS)],
      ['download, passing its error on', (res, next) => res.download(FILE, 'receipt', DOTS, next)],
      ['pipe', (res) => void createReadStream(FILE).pipe(res)],
      ['pipeline', (res) => pipeline(createReadStream(FILE), res)],
      ['pipeline from a generator', (res) => pipeline(lines, res)],
      ['pipeline behind compression', (res) => pipeline(createReadStream(FILE), res.type('text')), compression()],
    ])('whose caller left before %s commits, and does not run again', async (_case, reply, ...inner) => {
      const { url } = await leftBefore(reply, ...inner);
      await eventually(async () => expect(await rows()).toBe(1));
      expect((await send(url, KEYED)).headers['idempotent-replayed']).toBe('true');
    });

    test.each([
      ['an error of its own', () => JSON.parse('{')],
      ["axios's timeout", () => Promise.reject(Object.assign(new Error('timeout'), { code: 'ECONNABORTED' }))],
      ['another stream that was cut', () => pipeline(createReadStream(FILE).destroy(), async (all) => all.toArray())],
    ])('whose caller has left is still rolled back for %s', async (_case, reply) => {
      await leftBefore(reply);
      await eventually(noTransactionIsOpen);
      expect(await rows()).toBe(0);
    });

    // On Express 4, `caught` hides the handler's promise.
    if (version === 'Express 4') return;

    test('that returns without a reply after a hang-up commits in 10 s', async () => {
      const { clock } = await leftBefore(() => undefined);
      expect(await rows()).toBe(0);
      await clock.advance(10_000);
      await eventually(async () => expect(await rows()).toBe(1));
    });
  });
});
