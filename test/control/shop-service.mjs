// One instance of a service with something of every kind to control.
import express from 'express';
import { createResilience } from 'muruna';

const { REDIS, UPSTREAM, FAULTS, WORKER } = process.env;
const resilience = createResilience({ service: 'shop', redis: REDIS, allowFaults: FAULTS !== 'no' });
const shipping = resilience.client({
  name: 'shipping',
  baseUrl: UPSTREAM,
  timeoutMs: 10_000,
  retry: { baseMs: 1, budget: false },
  breaker: { consecutiveFailures: 10, openMs: 600_000 },
});
const suggestions = resilience.feature('suggestions');
const reports = resilience.feature('reports');
const keyGenerator = (req) => req.query.user;
resilience.queue({ name: 'emails', depth: () => 7, capacity: 50 });
if (WORKER) {
  resilience.feature('exports');
  resilience.policy({ name: 'warehouse', retry: true });
}

const job = { ticks: 0, runs: 0 };
setInterval(() => {
  job.ticks++;
  if (reports.enabled) job.runs++;
}, 20);

const app = express();
const ok = (_req, res) => res.json({});
app.use(resilience.middleware());
app.use('/ops', resilience.ops());
app.get('/api', resilience.rateLimit({ name: 'api', limit: 100, windowMs: 600_000, keyGenerator }), ok);
app.get('/work', resilience.shed({ name: 'front', maxWaitMs: 10_000, priority: (req) => req.query.priority }), ok);
app.get('/features', (_req, res) => res.json({ suggestions: suggestions.enabled, job, express: 'del' in app ? 4 : 5 }));
app.get('/quote', (_req, res, next) =>
  shipping.get('/').then(({ data, degraded }) => res.json({ data, degraded }), next),
);
app.use(resilience.errorHandler());

process.once('SIGINT', () => resilience.close());

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
