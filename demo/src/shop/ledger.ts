// A payment service on PostgreSQL. It is a process of its own, so that the demo can kill it.
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { createResilience, transactionOf } from 'muruna';
import pg from 'pg';
import { pino } from 'pino';

const resilience = createResilience({ service: 'ledger', logger: pino({ level: 'silent' }) });
const db = resilience.postgres({ name: 'db', pool: new pg.Pool({ connectionString: process.env.DATABASE_URL }) });
const once = resilience.idempotency({ name: 'charges', scope: (req) => req.body.customer, store: db });
await db.query('create table if not exists charges (id serial, customer text, amount int)');

const app = express().use(resilience.middleware());
app.post('/charges', express.json(), once, async (req, res) => {
  const { customer, amount } = req.body;
  const insert = 'insert into charges (customer, amount) values ($1, $2) returning id';
  const { rows } = await transactionOf(res).query(insert, [customer, amount]);
  process.send?.('written');
  await sleep(1000);
  res.status(201).json(rows[0]);
});
app.get('/charges', async (_req, res) => {
  res.json((await db.query('select id from charges', [], { access: 'read' })).rows);
});
app.use(resilience.errorHandler());

const server = app.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port));
process.on('disconnect', () => process.exit());
