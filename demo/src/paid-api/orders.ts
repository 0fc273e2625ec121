import { createHmac, timingSafeEqual } from 'node:crypto';
import express, { Router } from 'express';
import { jobContext, transactionOf } from 'muruna';
import { accountId, PLANS } from './accounts.ts';
import { required } from './environment.ts';
import { db, errorBody, queuePolicy, receipts, resilience } from './services.ts';

const secret = required('WEBHOOK_SECRET');

const oncePerKey = resilience.idempotency({ name: 'orders', scope: accountId, required: true, store: db });

export const orders = Router().post('/orders', oncePerKey, async (req, res) => {
  const plan = req.body?.plan;
  if (!Object.keys(PLANS).includes(plan)) return void res.status(400).json(errorBody('NO_PLAN', 'Name a plan.'));
  const { rows } = await transactionOf(res).query(
    'insert into orders (account_id, plan) values ($1, $2) returning id, plan',
    [accountId(req), plan],
  );
  res.status(201).json(rows[0]);
});

const signedJson = express.json({
  verify(req, _res, body): void {
    const expected = createHmac('sha256', secret).update(body).digest();
    const given = Buffer.from(String(req.headers['x-signature']), 'hex');
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) throw new Error('Wrong signature.');
  },
});

// A request without a signed body has no key, and is refused.
const oncePerEvent = resilience.idempotency({
  name: 'payments',
  scope: () => 'billing',
  key: (req) => req.body?.id,
  fingerprint: (req) => req.body.orderId,
  ttlMs: 4 * 86_400_000,
  store: db,
});

export const webhooks = Router().post('/payments', signedJson, oncePerEvent, async (req, res) => {
  const { orderId } = req.body;
  const { rows } = await transactionOf(res).query(
    `with paid as (update orders set is_paid = true where id = $1 returning account_id, plan)
     update accounts set plan = paid.plan from paid where accounts.id = paid.account_id returning email`,
    [orderId],
  );
  if (rows.length === 0) return void res.status(404).json(errorBody('NO_ORDER', 'There is no such order.'));
  const receipt = { orderId, email: rows[0].email, context: jobContext() };
  await queuePolicy.run(() => receipts.add('receipt', receipt));
  res.sendStatus(204);
});
