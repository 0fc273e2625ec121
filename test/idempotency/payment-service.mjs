// One instance of a payment service. It prints a line for each charge.
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { createResilience } from 'muruna';

const resilience = createResilience({ service: 'payment', redis: process.env.REDIS });
const once = resilience.idempotency({
  name: 'charges',
  scope: () => 'shop',
  required: true,
  ...(process.env.RERUN && { rerun: process.env.RERUN }),
  leaseMs: Number(process.env.LEASE_MS ?? 10_000),
});

const app = express().post('/charges', express.json(), once, async (req, res) => {
  console.log(`charged ${req.body.order}`);
  await sleep(Number(req.get('x-work-ms') ?? req.body.order % 7));
  res.status(201).json({ order: req.body.order, pid: process.pid });
});

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
