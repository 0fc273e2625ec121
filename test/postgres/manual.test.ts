import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import express from 'express';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { blocksOf, MANUAL, read } from '../docs/pages.ts';
import { till } from '../idempotency/till.ts';
import { instance, serve } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { ROOT } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { eventually } from '../support/redis.ts';

const FOLDER = join(ROOT, 'test/postgres/.snippets');

const examples = MANUAL.flatMap((page) => blocksOf(read(page), 'ts'))
  .map((code, index) => [`snippet-${index}`, code])
  .filter(([, code]) => /\bdb\.(?:query|transaction)\b|store: db\b/.test(code));

describeWith('postgres')("the manual's database examples", () => {
  let server;
  beforeAll(async () => {
    mkdirSync(FOLDER, { recursive: true });
    server = await startPostgres();
    await server.call(`
      create table orders (id serial, total int);
      create table accounts (id int, balance int);
      create table charges (id serial, amount int);
      create table invoices (id text, paid boolean)`);
  });
  afterAll(async () => {
    rmSync(FOLDER, { recursive: true });
    await server.stop();
  });

  test.each(examples)('%s runs', async (name, code) => {
    const { resilience } = instance();
    const calls = [];
    resilience.on('call', ({ error }) => calls.push(error));
    const app = express().use(resilience.middleware(), (_req, res, next) => {
      res.locals.account = { id: 'ada' };
      next();
    });
    const db = resilience.postgres({ name: 'given', pool: server.pool() });
    for (const [global, value] of Object.entries({ app, resilience, db })) vi.stubGlobal(global, value);
    vi.stubEnv('DATABASE_URL', server.url);
    onTestFinished(() => void vi.unstubAllGlobals().unstubAllEnvs());

    const file = join(FOLDER, `${name}.ts`);
    const ending = code.includes('const pool') ? 'await pool.end();' : '';
    writeFileSync(file, `${code}\n${ending}`);
    await import(file);
    const url = await serve(app);
    for (const [, path] of code.matchAll(/app\.post\('(.*?)'/g)) {
      const headers = { 'content-type': 'application/json', 'idempotency-key': name };
      const body = JSON.stringify({ id: name, amount: 5, invoice: 'in_1' });
      expect((await fetch(url + path, { method: 'POST', headers, body })).ok).toBe(true);
    }
    await eventually(() => expect(new Set(calls)).toEqual(new Set([undefined])));
  });

  test("the manual's SQL makes the table that Muruna makes, and its grants are enough", async () => {
    const describeTable = () =>
      server.call(`
        select format('%s %s %s', attname, atttypid::regtype, attnotnull) from pg_attribute
          where attrelid = 'muruna_idempotency'::regclass
        union select indexdef from pg_indexes where tablename = 'muruna_idempotency'
        union select obj_description('muruna_idempotency'::regclass) order by 1`);
    const pay = async (user) =>
      (await (await till((_req, res) => res.end(), { pool: server.pool({ user }) })).pay()).status;
    await pay('shop');
    const made = await describeTable();

    await server.call(`drop table muruna_idempotency; ${blocksOf(read('docs/reference/formats.md'), 'sql')[0]}`);
    await server.call('create role clerk login; grant select, insert, update, delete on muruna_idempotency to clerk');
    expect([await describeTable(), await pay('clerk')]).toEqual([made, 200]);
  });
});
