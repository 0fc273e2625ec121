import { randomUUID } from 'node:crypto';
import express, { type Request } from 'express';
import { createResilience, type ResilienceOptions } from 'muruna';
import { z } from 'zod';
import { Catalogue, PRODUCTS, priceOf } from './catalogue.ts';
import type { Service } from './service.ts';
import { validBody } from './validate.ts';

const LOGIN = z.object({ user: z.string().min(1).max(64), password: z.string().max(256) });
const BASKET = z.object({ items: z.array(z.enum(PRODUCTS)).min(1).max(100) });
const FLAT_SHIPPING_PRICE = 10;

export interface CheckoutOptions extends Omit<ResilienceOptions, 'service'> {
  shippingUrl: string;
  paymentUrl: string;
  stockUrls: string[];
  /** Fewer make the shop easier to overload. Each does 50 searches a second. */
  databaseConnections?: number;
}

export interface Checkout extends Service {
  readonly jobs: { restocks: number };
}

/** Stands in for authentication. A real service must not take the caller's word for who it is. */
function userOf(req: Request): string | undefined {
  return req.get('X-User')?.slice(0, 64);
}

export function createCheckout({
  shippingUrl,
  paymentUrl,
  stockUrls,
  databaseConnections,
  ...options
}: CheckoutOptions): Checkout {
  const resilience = createResilience({ service: 'checkout', ...options });
  const shipping = resilience.client({
    name: 'shipping',
    baseUrl: shippingUrl,
    timeoutMs: 300,
    breaker: { failureRatio: 0.5, windowCalls: 20, minCalls: 10, openMs: 2000 },
  });
  const payment = resilience.client({ name: 'payment', baseUrl: paymentUrl });
  const stock = resilience.client({ name: 'stock', baseUrl: stockUrls, breaker: { openMs: 1000 } });
  const database = resilience.policy({ name: 'catalogue' });
  const catalogue = new Catalogue(databaseConnections);
  resilience.queue({ name: 'catalogue-pool', depth: () => catalogue.waiting, capacity: 100 });
  const suggestions = resilience.feature('suggestions');
  const restocking = resilience.feature('restocking');

  const loginLimit = resilience.rateLimit({ name: 'login', limit: 10, windowMs: 300_000 });
  const searchLimit = resilience.rateLimit({
    name: 'search',
    algorithm: 'token-bucket',
    limit: 10,
    windowMs: 1000,
    keyGenerator: userOf,
  });

  const app = express();
  app.use(resilience.middleware({ deadlineMs: 5000 }));
  app.use(resilience.shed({ name: 'shop', priority: (req) => (req.path === '/search' ? 'low' : 'critical') }));
  app.use(express.json({ limit: '16kb' }));

  app.post('/login', loginLimit, validBody(LOGIN), (_req, res) => {
    res.status(401).json({ error: 'The demo has no accounts. Name yourself in an X-User header.' });
  });

  app.get('/search', searchLimit, async (req, res) => {
    const text = String(req.query.q ?? '');
    const products = await database.run(() => catalogue.search(text), { access: 'read' });
    res.json({
      products,
      suggestions: suggestions.enabled ? PRODUCTS.filter((other) => !products.includes(other)) : [],
    });
  });

  app.get('/stock', async (_req, res) => {
    res.json((await stock.get('/levels')).data);
  });

  app.post('/quote', validBody(BASKET), async (req, res) => {
    const { items } = req.body as z.infer<typeof BASKET>;
    const quote = await shipping.get('/estimate', {
      query: { items: items.length },
      fallback: () => ({ price: FLAT_SHIPPING_PRICE }),
    });
    res.json({ goods: priceOf(items), shipping: quote.data.price, isEstimate: quote.degraded });
  });

  app.post('/orders', validBody(BASKET), async (req, res) => {
    const { items } = req.body as z.infer<typeof BASKET>;
    const charge = await payment.post('/charges', {
      json: { customer: userOf(req) ?? 'guest', amount: priceOf(items) },
      // The caller's key goes on to payment, so that the caller's own retry is not a second charge either.
      idempotencyKey:
        req
          .get('Idempotency-Key')
          ?.replace(/[^!-~]/g, '')
          .slice(0, 200) || randomUUID(),
    });
    res.status(201).json({ payment: charge.data, attempts: charge.attempts });
  });

  app.use(resilience.errorHandler());

  const jobs = { restocks: 0 };
  const timer = setInterval(() => {
    if (restocking.enabled) jobs.restocks++;
  }, 200);
  return { app, resilience, jobs, stop: () => clearInterval(timer) };
}
