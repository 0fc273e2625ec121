import express from 'express';
import { instance, nextEvent, serve } from '../support/harness.ts';

/** A service with `handler` behind idempotency(). `runs` counts how often the handler began. */
export async function till(handler, { redis, pool, before = [], after = [], framework = express, ...options } = {}) {
  const { resilience, clock, logs } = instance({ redis });
  if (redis) await nextEvent(resilience, 'store');
  const service = { resilience, clock, logs, runs: 0 };
  const app = framework().use(resilience.middleware(), ...before, framework.json());
  const store = pool && resilience.postgres({ name: 'db', pool, timeoutMs: 60_000 });
  const once = resilience.idempotency({ name: 'pay', scope: (req) => req.get('x-user'), store, ...options });
  Object.assign(service, { once, db: store });
  app.all(['/pay', '/refund', '/orders/:id'], once, ...after, (req, res, next) => {
    service.runs++;
    Promise.resolve(handler(req, res, service.runs)).catch(next);
  });
  app.use(resilience.errorHandler());
  service.url = await serve(app);
  service.pay = ({ key = service.key, path = '/pay', json = { amount: 5 }, headers, ...init } = {}) =>
    fetch(service.url + path, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'x-user': 'ada',
        ...(key !== null && { 'idempotency-key': key }),
        ...headers,
      },
      body: JSON.stringify(json),
      ...init,
    });
  service.key = crypto.randomUUID();
  return service;
}

/** A promise with its `resolve`, to hold a handler until the test lets it go. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}
