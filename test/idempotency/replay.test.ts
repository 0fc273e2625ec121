import { once } from 'node:events';
import { Readable } from 'node:stream';
import compression from 'compression';
import express4 from 'express4';
import { releaseIdempotencyKey } from 'muruna';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { instance, nextEvent } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { gate, till } from './till.ts';

const charge = (_req, res, run) => res.status(201).json({ charge: run });
const TEXT = 'receipt é '.repeat(500);
const WRITERS = {
  send: (res) => res.status(201).type('text').set('location', '/charges/1').send(TEXT),
  end: (res) => res.writeHead(201, { 'Content-Type': 'text/plain', Location: '/charges/1' }).end(TEXT),
  write(res) {
    res.writeHead(201, 'Made', ['content-type', 'text/plain', 'location', '/charges/1']);
    res.write(Buffer.from(TEXT).subarray(0, 9).toString('hex'), 'hex');
    res.end(Buffer.from(TEXT).subarray(9), () => {});
  },
  stream: (res) =>
    void Readable.from(TEXT.match(/.{1,100}/g)).pipe(res.status(201).type('text').location('/charges/1')),
};
const MOUNTS = {
  'Express 5': {},
  'Express 4': { framework: express4 },
  'compression outside': { before: [compression()] },
  'compression inside': { after: [compression()] },
};

/** What every store must do. */
function behaviour(storeOptions) {
  const open = (handler, options) => till(handler, { ...storeOptions(), ...options });

  describe.each(Object.keys(MOUNTS))('with %s', (mount) => {
    test.each(Object.keys(WRITERS))(
      'replays a reply written by %s, to a client that takes gzip or not',
      async (writer) => {
        const service = await open((_req, res) => WRITERS[writer](res), MOUNTS[mount]);
        expect(await (await service.pay()).text()).toBe(TEXT);

        for (const encoding of ['gzip', 'identity']) {
          const replay = await service.pay({ headers: { 'accept-encoding': encoding } });
          expect([replay.status, replay.headers.get('location'), await replay.text()]).toEqual([
            201,
            '/charges/1',
            TEXT,
          ]);
          expect(replay.headers.get('idempotent-replayed')).toBe('true');
          if (encoding === 'identity') expect(replay.headers.get('content-encoding')).toBeNull();
        }
        expect(service.runs).toBe(1);
      },
    );
  });

  test('runs one of many racing duplicates, and tells the rest to come back', async () => {
    const held = gate();
    const service = await open(async (req, res, run) => charge(req, res, await held.then(() => run)));
    const racing = Array.from({ length: 20 }, () => service.pay());
    const first = await Promise.race(racing);
    held.open();
    await Promise.all(racing);

    expect([first.status, first.headers.get('retry-after')]).toEqual([409, '1']);
    expect(await (await service.pay()).json()).toEqual({ charge: 1 });
    expect(service.runs).toBe(1);
  });

  test('scopes a key by caller, method and path, and takes it quoted or bare', async () => {
    const service = await open(charge);
    const variants = [
      {},
      { headers: { 'x-user': 'eve' } },
      { method: 'PUT' },
      { path: '/refund' },
      { key: `"${service.key}"` },
    ];
    const charges = [];
    for (const variant of variants) charges.push((await (await service.pay(variant)).json()).charge);
    expect(charges).toEqual([1, 2, 3, 4, 1]);
  });

  test('answers 422 to another body or query, but not to the same keys in another order', async () => {
    const service = await open(charge);
    await service.pay({ json: { a: 1, b: { c: 2, d: 3 } } });

    expect((await service.pay({ json: { b: { d: 3, c: 2 }, a: 1 } })).status).toBe(201);
    expect((await service.pay({ json: { a: 2, b: { c: 2, d: 3 } } })).status).toBe(422);
    expect((await service.pay({ json: { a: 1, b: { c: 2, d: 3 } }, path: '/pay?twice=1' })).status).toBe(422);
    expect(service.runs).toBe(1);
  });

  test("replays no cookie, and carries the retry's own correlation ID", async () => {
    const service = await open((req, res, run) => charge(req, res.cookie('session', 'secret'), run));
    await service.pay({ headers: { 'x-correlation-id': 'first' } });
    const { headers } = await service.pay({ headers: { 'x-correlation-id': 'second' } });
    expect([headers.get('set-cookie'), headers.get('x-correlation-id')]).toEqual([null, 'second']);
  });

  test('runs again after the handler has released the key', async () => {
    const service = await open((req, res, run) => {
      if (run > 1) return charge(req, res, run);
      releaseIdempotencyKey(res);
      res.status(503).end();
    });
    expect([(await service.pay()).status, (await service.pay()).status, (await service.pay()).status]).toEqual([
      503, 201, 201,
    ]);
    expect(service.runs).toBe(2);
  });

  test('does not store the 429 of a limit that is mounted inside it', async () => {
    let limit;
    const service = await open(charge, { after: [(req, res, next) => limit(req, res, next)] });
    let allowed = 0;
    limit = service.resilience.rateLimit({ name: 'inner', limit: () => allowed, windowMs: 1000 });
    expect((await service.pay()).status).toBe(429);
    allowed = 5;
    expect((await service.pay()).status).toBe(201);
  });

  test('never runs again for a reply too large to keep', async () => {
    const service = await open((_req, res) => res.send('x'.repeat(101)), { maxBodyBytes: 100 });
    expect(await (await service.pay()).text()).toHaveLength(101);
    expect(await (await service.pay()).json()).toMatchObject({ status: 500, code: 'IDEMPOTENT_REPLY_LOST' });
    expect(service.runs).toBe(1);
  });

  test.each(Object.keys(WRITERS))(
    'keeps the key of a caller that hung up, and stores what %s then writes',
    async (writer) => {
      const [begun, held] = [gate(), gate()];
      const service = await open(async (_req, res) => {
        begun.open();
        await held;
        WRITERS[writer](res);
      });
      const caller = new AbortController();
      const first = service.pay({ signal: caller.signal }).catch(() => {});
      await begun;
      caller.abort();
      await Promise.all([first, nextEvent(service.resilience, 'request')]);

      expect((await service.pay()).status).toBe(409);
      held.open();
      await eventually(async () => expect(await (await service.pay()).text()).toBe(TEXT));
      expect(service.runs).toBe(1);
    },
  );
}

/** A store that cannot undo a handler's work keeps its failures, and lets its reply leave as it is written. */
function leaseBehaviour(storeOptions) {
  const open = (handler) => till(handler, storeOptions());
  behaviour(storeOptions);

  test('stores a thrown error, which a client then does not retry', async () => {
    const service = await open((_req, res) => res.status(503).end());
    const client = instance({ clock: undefined }).resilience.client({
      name: 'pay',
      baseUrl: service.url,
      retry: { attempts: 5, baseMs: 0 },
    });
    const failed = client.post('/pay', { idempotencyKey: true, headers: { 'x-user': 'ada' } });
    await expect(failed).rejects.toMatchObject({ upstreamStatus: 503, attempts: 1, mayHaveApplied: true });

    const throwing = await open(async () => JSON.parse('{'));
    expect([(await throwing.pay()).status, (await throwing.pay()).status]).toEqual([500, 500]);
    expect([service.runs, throwing.runs]).toEqual([1, 1]);
  });

  test('stores the whole of a stream whose reader left halfway', async () => {
    const source = new Readable({ read() {} });
    let closed;
    const service = await open((_req, res) => {
      closed = once(res, 'close');
      source.pipe(res);
      source.push('first ');
    });
    await (await service.pay()).body.cancel();
    await closed;
    source.push('second');
    source.push(null);

    await eventually(async () => expect(await (await service.pay()).text()).toBe('first second'));
  });

  test('stops answering 409 for a handler that never ends its reply, without running it again', async () => {
    const service = await open((req) => req.socket.destroy());
    await Promise.all([service.pay().catch(() => {}), nextEvent(service.resilience, 'request')]);
    await service.clock.advance(300_000);

    await eventually(async () =>
      expect(await (await service.pay()).json()).toMatchObject({ code: 'IDEMPOTENT_REPLY_LOST' }),
    );
    expect(service.runs).toBe(1);
  });
}

describe('idempotency in memory', () => leaseBehaviour(() => ({})));

describeWith('redis-server')('idempotency on Redis', () => {
  let redis;
  beforeAll(async () => {
    redis = await startRedis();
  });
  leaseBehaviour(() => ({ redis: redis.url }));
});

describeWith('postgres')('idempotency on PostgreSQL', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.stop());
  behaviour(() => ({ pool: server.pool() }));
});
