import express from 'express';
import { createResilience, type ResilienceOptions } from 'muruna';
import type { Service } from './service.ts';

export function createShipping(options: Omit<ResilienceOptions, 'service'>): Service {
  const resilience = createResilience({ service: 'shipping', ...options });
  const app = express();
  app.use(resilience.middleware({ trustDeadline: true }));
  app.get('/estimate', (req, res) => {
    const items = Number(req.query.items);
    if (Number.isInteger(items) && items > 0) res.json({ price: 4 + items });
    else res.status(400).json({ error: 'items must be a whole number above 0' });
  });
  app.use(resilience.errorHandler());
  return { app, resilience };
}
