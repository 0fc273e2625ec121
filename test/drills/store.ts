import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { createResilience } from 'muruna';
import { pino } from 'pino';
import { listen } from '../../demo/src/rig/listen.ts';
import { Catalogue } from '../../demo/src/shop/catalogue.ts';

/** A small service for one drill, with one dependency and one optional feature. A drill breaks it through `faults`. */
export async function startStore({ token: controlToken, port }, clientOptions) {
  const faults = { stockMs: 0, isTrackingDown: false, inReviews: undefined };
  const upstream = await listen(async (req, res) => {
    await sleep(faults.stockMs);
    res.statusCode = faults.isTrackingDown && req.url.startsWith('/track') ? 500 : 200;
    res.setHeader('content-type', 'application/json').end('{}');
  });

  const resilience = createResilience({ service: 'store', controlToken, logger: pino({ level: 'silent' }) });
  const stock = resilience.client({ name: 'stock', baseUrl: upstream.url, timeoutMs: 5000, ...clientOptions });
  const reviews = resilience.feature('reviews');
  const database = new Catalogue(1);
  const ask = (path) => async (req, res) => {
    const { degraded } = await stock.get(path, { params: req.params, fallback: () => ({}) });
    res.json({ degraded });
  };
  const app = express()
    .use(resilience.ops())
    .use(resilience.middleware())
    .get('/levels/:id', ask('/levels/:id'))
    .get('/track/:id', ask('/track/:id'))
    .get('/page', resilience.shed({ name: 'pages' }), async (_req, res) => {
      if (reviews.enabled) await faults.inReviews?.(database);
      res.json({});
    })
    // These guards are here so that their panels have data.
    .post(
      '/notes',
      resilience.concurrencyLimit({ name: 'notes', limit: 5 }),
      resilience.idempotency({ name: 'notes', scope: () => 'all' }),
      (_req, res) => res.json({}),
    )
    .use(resilience.errorHandler())
    .use((_error, _req, res, _next) => res.status(500).json({}));

  let server;
  const store = {
    url: `http://127.0.0.1:${port}`,
    faults,
    async start() {
      server = await listen(app, port);
    },
    stop: () => server.close(),
    close: () => Promise.all([store.stop(), upstream.close(), resilience.close()]),
  };
  await store.start();
  return store;
}
