import express from 'express';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { LIBRARIES } from '../guards/libraries.ts';
import { gate } from '../idempotency/till.ts';
import { instance, serve } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { eventually } from '../support/redis.ts';

const CONFLICT = "do $$ begin raise using errcode = '40001'; end $$";

const guarded =
  (library) =>
  ({ resilience, client, urls: [url] }) => {
    client({ baseUrl: url });
    const send = LIBRARIES[library](resilience);
    return () => send({ url: `${url}/charges`, method: 'POST', body: 'ten' });
  };

/** Each makes its client, and gives a function that sends one POST without a key. */
const WAYS = {
  'resilience.fetch': guarded('fetch'),
  guardAxios: guarded('axios'),
  'guardAgent under got': guarded('got'),
  'guardAgent under node-fetch': guarded('node-fetch'),
  'a client with replicas'({ client, urls }) {
    const bank = client({ baseUrl: urls });
    return () => bank.post('/charges');
  },
  'an anyOrigin client'({ client, urls: [url] }) {
    const hooks = client({ anyOrigin: true, allowAddresses: ['127.0.0.1'] });
    return () => hooks.post(`${url}/charges`);
  },
};

describeWith('postgres')('a POST without a key', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
  });
  beforeEach(() => server.call('drop table if exists muruna_idempotency'));
  afterAll(() => server.stop());

  const marks = () => server.call("select from muruna_idempotency where key like '%:mark'");

  describe.each(Object.keys(WAYS))('through %s', (way) => {
    /** `marksAtPost` has an entry for each POST that arrived: how many marks there were by then. */
    async function open(options = {}) {
      const { resilience } = instance({ clock: undefined });
      const marksAtPost = [];
      const bank = express().use(async (_req, res) => {
        marksAtPost.push((await marks().catch(() => [])).length);
        res.end();
      });
      const urls = [await serve(bank), await serve(bank)];
      const client = (target) => resilience.client({ name: 'bank', ...target, ...options });
      const post = WAYS[way]({ resilience, client, urls });
      const db = resilience.postgres({ name: 'db', pool: server.pool({ max: 1 }), timeoutMs: 20_000 });

      /** Gives a function that calls the handler, always with the same key, and gives the status. */
      async function behindKey(handler) {
        const once = resilience.idempotency({ name: 'pay', scope: () => 'ada', store: db });
        const url = await serve(express().use(resilience.middleware(), once, handler, resilience.errorHandler()));
        return async () => (await fetch(url, { method: 'POST', headers: { 'idempotency-key': 'one' } })).status;
      }
      return { post, db, behindKey, marksAtPost };
    }

    const CASES = [
      ['is not repeated', {}, { runs: 1, posts: 1 }],
      ['is repeated if safeToRepeat', { safeToRepeat: true }, { runs: 2, posts: 2 }],
      ['is tried again if an open breaker refused it', { breakerMode: 'open' }, { runs: 2, posts: 0 }],
    ];

    test.each(CASES)('%s, when its handler fails and the caller retries', async (_what, options, expected) => {
      const { post, behindKey, marksAtPost } = await open(options);
      let runs = 0;
      const pay = await behindKey(async () => {
        runs++;
        await post();
        throw new Error('after the POST');
      });
      expect(Math.min(await pay(), await pay())).toBeGreaterThanOrEqual(500);
      expect({ runs, posts: marksAtPost.length }).toEqual(expected);
      if (expected.runs === 2) expect([marksAtPost.filter(Boolean), await marks()]).toEqual([[], []]);
    });

    test.each(CASES)('%s, when its transaction meets a conflict', async (_what, options, expected) => {
      const { post, db, marksAtPost } = await open(options);
      let runs = 0;
      await db
        .transaction(async (transaction) => {
          await post().catch(() => {});
          if (++runs === 1) await transaction.query(CONFLICT);
        })
        .catch((error) => expect(error.code).toBe('40001'));
      expect({ runs, posts: marksAtPost.length }).toEqual(expected);
    });

    test('is marked for a crash while its handler runs', async () => {
      const { post, behindKey, marksAtPost } = await open();
      const held = gate();
      onTestFinished(held.open);
      const pay = await behindKey(async (_req, res) => {
        await post();
        await held;
        res.status(201).end();
      });
      const paid = pay();
      await eventually(async () => expect([marksAtPost.length, await marks()]).toEqual([1, [{}]]));
      // An agent cannot hold a request back, so its mark is written as the request leaves.
      if (!way.startsWith('guardAgent')) expect(marksAtPost).toEqual([1]);
      held.open();
      expect(await paid).toBe(201);
    });
  });
});
