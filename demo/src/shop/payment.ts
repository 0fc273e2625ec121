import express from 'express';
import { createResilience, type ResilienceOptions } from 'muruna';
import { z } from 'zod';
import type { Service } from './service.ts';
import { validBody } from './validate.ts';

const CHARGE = z.object({ customer: z.string().max(64), amount: z.number().positive() });

export interface Payment extends Service {
  /** How many charges have been made. */
  readonly ledger: { charges: number };
}

export function createPayment(options: Omit<ResilienceOptions, 'service'>): Payment {
  const resilience = createResilience({ service: 'payment', ...options });
  const ledger = { charges: 0 };
  const once = resilience.idempotency({
    name: 'charges',
    scope: (req) => req.body.customer,
    required: true,
    // The handler writes to the ledger itself, unseen by Muruna, so a second run could charge twice. Choose 'unsent'
    // if every effect goes through a client or policy, and 'failed' if the handler is safe to repeat.
    rerun: 'never',
  });

  const app = express();
  app.use(resilience.middleware({ trustDeadline: true }));
  app.post('/charges', express.json(), validBody(CHARGE), once, (req, res) => {
    res.status(201).json({ charge: ++ledger.charges, amount: req.body.amount });
  });
  app.use(resilience.errorHandler());
  return { app, resilience, ledger };
}
