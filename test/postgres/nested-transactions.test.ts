import { setTimeout as sleep } from 'node:timers/promises';
import { drizzle } from 'drizzle-orm/node-postgres';
import { integer, pgTable } from 'drizzle-orm/pg-core';
import { Kysely, PostgresDialect } from 'kysely';
import { transactionOf } from 'muruna';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { gate, till } from '../idempotency/till.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { seededRandom } from '../support/random.ts';

const fail = () => JSON.parse('{');

function kysely(connect) {
  const wrap = (db) => ({
    insert: (id) => db.insertInto('charges').values({ id }).execute(),
    transaction: (work) => db.transaction().execute((inner) => work(wrap(inner))),
  });
  return wrap(new Kysely({ dialect: new PostgresDialect({ pool: { connect, end: async () => {} } }) }));
}

function drizzled(db) {
  return {
    insert: async (id) => await db.insert(pgTable('charges', { id: integer() })).values({ id }),
    transaction: (work) => db.transaction((inner) => work(drizzled(inner))),
  };
}

describeWith('postgres')("a query builder's transactions, inside a request's", () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await server.call('create table charges (id int primary key)');
  });
  beforeEach(() => server.call('delete from charges'));
  afterAll(() => server.stop());

  /** The status, and the rows that are left, when a handler does `work` and then answers 201. */
  async function outcomeOf(work) {
    const service = await till((_req, res) => work(res).then(() => res.status(201).end()), { pool: server.pool() });
    const { status } = await service.pay();
    return [status, (await server.call('select id from charges order by id')).map(({ id }) => id)];
  }

  describe.each([
    ['Kysely', (res) => kysely(async () => transactionOf(res))],
    ['Drizzle', (res) => drizzled(drizzle(transactionOf(res)))],
  ])('%s', (_name, builderOn) => {
    test.each([1, 2, 3])(
      'parallel transactions and statements are each kept or undone whole (seed %i)',
      async (seed) => {
        const random = seededRandom(seed + Number(process.env.SEED ?? 0) * 3);
        const pause = () => (random() < 0.5 ? undefined : sleep(random() * 10));
        const kept = [];
        const part = async (db, id) => {
          await pause();
          if (random() < 0.3) return db.insert(id).then(() => kept.push(id));
          await db.transaction(async (inner) => {
            await inner.insert(id);
            await pause();
            await inner.insert(random() < 0.2 ? id : id + 1);
            if (random() < 0.3) fail();
          });
          kept.push(id, id + 1);
        };
        const outcome = await outcomeOf((res) => {
          const db = builderOn(res);
          return Promise.allSettled(Array.from({ length: 12 }, (_, index) => part(db, 2 * index)));
        });
        expect(outcome).toEqual([201, kept.toSorted((a, b) => a - b)]);
      },
    );

    test('slow transactions that began together wait for one another', async () => {
      const slow = (db, id, then) =>
        db.transaction((inner) =>
          inner
            .insert(id)
            .then(() => sleep(700))
            .then(then),
        );
      const both = (db) => Promise.allSettled([slow(db, 1, fail), slow(db, 2)]);
      expect(await outcomeOf((res) => both(builderOn(res)))).toEqual([201, [2]]);
    });

    test('a transaction that awaits another is not left waiting', async () => {
      const nested = (db) =>
        db.transaction(async (outer) => {
          await outer.insert(1);
          await db.transaction((inner) => inner.insert(2).then(fail)).catch(() => {});
          await db.transaction((inner) => inner.insert(3));
        });
      expect(await outcomeOf((res) => nested(builderOn(res)))).toEqual([201, [1, 3]]);
    });

    test('a rollback that takes other work with it fails the request', async () => {
      const mixed = (db) => db.transaction(() => db.insert(1).then(fail)).catch(() => {});
      expect(await outcomeOf((res) => mixed(builderOn(res)))).toEqual([500, []]);
    });

    test('half of a transaction is never committed', async () => {
      const half = gate();
      const unawaited = (db) => db.transaction((inner) => inner.insert(1).then(half.open).then(gate)) && half;
      expect(await outcomeOf((res) => unawaited(builderOn(res)))).toEqual([500, []]);
    });
  });

  test('parallel transactions on one client take turns', async () => {
    const three = (client) => {
      const db = kysely(async () => client);
      return Promise.allSettled(
        [1, 2, 3].map((id) => db.transaction((inner) => inner.insert(id).then(() => id === 2 && fail()))),
      );
    };
    expect(await outcomeOf((res) => three(transactionOf(res)))).toEqual([201, [1, 3]]);
  });

  test.each([
    ['one client', (res) => Array(9).fill(transactionOf(res))],
    ['a new client for each statement', (res) => Array.from({ length: 9 }, () => transactionOf(res))],
  ])('begin, commit and rollback nest when they are written by hand, on %s', async (_how, clientsOf) => {
    const steps = ['begin', 1, 'begin', 2, 'rollback', 'commit'];
    const byHand = async (clients) => {
      for (const step of steps) await clients.pop().query(step > 0 ? `insert into charges values (${step})` : step);
    };
    expect(await outcomeOf((res) => byHand(clientsOf(res)))).toEqual([201, [1]]);
  });
});
