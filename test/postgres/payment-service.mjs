// One instance of a payment service. Its table has no unique column, so a payment that ran twice would show.
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { createResilience, transactionOf, UpstreamUnreachableError } from 'muruna';
import pg from 'pg';
import { pino } from 'pino';

const resilience = createResilience({ service: 'payment', logger: pino({ level: 'silent' }) });
const db = resilience.postgres({ name: 'db', pool: new pg.Pool({ connectionString: process.env.DATABASE_URL }) });
const sdk = resilience.policy({ name: 'bank' });
const once = resilience.idempotency({ name: 'charges', scope: () => 'shop', store: db, leaseMs: 500 });

const app = express().use(resilience.middleware());
app.post('/charges', express.json(), once, async (req, res) => {
  const { order, workMs, bank } = req.body;
  const { rows } = await transactionOf(res).query('insert into charges (order_id) values ($1) returning id', [order]);
  console.log(`charged ${order}`);
  await sleep(workMs);
  if (bank)
    await sdk.run(() => bank === 'fails' && Promise.reject(new UpstreamUnreachableError('bank', 'reset')), {
      access: 'write',
    });
  if (req.get('x-drop-reply')) req.socket.destroy();
  res.status(201).json({ id: rows[0].id, order });
});
app.use(resilience.errorHandler());

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
