// A user's program. The test compiles it twice, as ESM and as CommonJS, and runs both.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { ConfigError, createResilience, type RateLimitOptions } from 'muruna';
import { MurunaError } from 'muruna/core';
import { ManualClock } from 'muruna/testing';

// @ts-expect-error The types are real, not `any`.
export const wrong: RateLimitOptions = { name: 'api', limit: 'ten' };

export const quotaLeft = (req: express.Request): number => req.rateLimit.remaining;

async function main(): Promise<void> {
  const resilience = createResilience({ service: 'consumer', clock: new ManualClock() });
  resilience.logger.level = 'silent';
  const routes: (string | undefined)[] = [];
  resilience.on('request', ({ route }) => void routes.push(route));

  const limiter = resilience.rateLimit({ name: 'api', limit: 1, keyGenerator: (req) => req.get('x-api-key') });
  const orders = express.Router().get('/orders/:id', limiter, (_req, res) => void res.send('ok'));
  const app = express().use(resilience.middleware()).use('/:shop/v1', orders).use(resilience.errorHandler());
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/v1/orders/1`;
  const [first, second] = [await fetch(url), await fetch(url)];
  const hasOneCore = new ConfigError('') instanceof MurunaError;
  const statuses = [first.status, second.status];
  console.log(JSON.stringify({ statuses, retryAfter: second.headers.get('retry-after'), routes, hasOneCore }));
  server.close();
  await resilience.close();
}

void main();
