import type { AddressInfo } from 'node:net';
import express, { type ErrorRequestHandler } from 'express';
import { accountId, authenticate, planOf } from './accounts.ts';
import { answers } from './answers.ts';
import { orders, webhooks } from './orders.ts';
import { errorBody, pool, receipts, resilience } from './services.ts';

const requests = resilience.rateLimit({
  name: 'requests',
  limit: (req) => planOf(req).requestsPerMinute,
  keyGenerator: accountId,
});

/** For what is not Muruna's: the body parser's refusals, and bugs. */
const otherErrors: ErrorRequestHandler = (error, _req, res, _next) => {
  if (error.expose) res.status(error.status).json(errorBody('BAD_REQUEST', error.message));
  else res.status(500).json(errorBody('INTERNAL', 'The request could not be completed.'));
};

const app = express()
  .use(resilience.middleware({ ignore: (req) => req.path === '/ping' }))
  .get('/ping', (_req, res) => void res.send('ok'))
  .use('/webhooks', webhooks)
  .use('/v1', authenticate, requests, express.json(), answers, orders)
  .use(resilience.errorHandler(), otherErrors);

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
  if (error) throw error;
  resilience.logger.info({ port: (server.address() as AddressInfo).port }, 'listening');
});

// Behind a load balancer, leave delayMs at its default.
resilience.gracefulShutdown(server, { delayMs: 0, onDrained: () => Promise.all([receipts.close(), pool.end()]) });
