import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { contend, cpuNs } from './contend.mjs';

// Auto-instrumentation patches only what is loaded with `require`.
const require = createRequire(import.meta.url);
const LIMIT = { limit: 1e9, windowMs: 60_000 };
let exportedSpans = 0;

/** Spans are batched as usual, and then dropped, so that no exporter's cost hides the difference. */
function startSdk(instrumentations) {
  const { NodeSDK } = require('@opentelemetry/sdk-node');
  const traceExporter = {
    export(spans, done) {
      exportedSpans += spans.length;
      done({ code: 0 });
    },
    async shutdown() {},
  };
  Object.assign(process.env, { OTEL_METRICS_EXPORTER: 'none', OTEL_LOGS_EXPORTER: 'none' });
  new NodeSDK({ autoDetectResources: false, traceExporter, instrumentations }).start();
}

/** An application's own logger, as pino's docs set one up. */
function ownLogger() {
  return require('pino')({ level: 'info', base: { service: 'bench' }, redact: ['req.headers.authorization'] });
}

function byHand(logger) {
  const { Histogram } = require('prom-client');
  const ids = new AsyncLocalStorage();
  const labelNames = ['method', 'route', 'status'];
  const duration = new Histogram({ name: 'http_request_duration_seconds', help: 'Request time.', labelNames });
  return [
    (req, res, next) => {
      req.id = req.get('X-Correlation-Id') ?? randomUUID();
      res.setHeader('X-Correlation-Id', req.id);
      ids.run(req.id, next);
    },
    require('pino-http')({ logger }),
    (req, res, next) => {
      const end = duration.startTimer();
      res.on('finish', () => end({ method: req.method, route: req.route?.path, status: res.statusCode }));
      next();
    },
    require('express-rate-limit').rateLimit({ ...LIMIT, standardHeaders: 'draft-8', legacyHeaders: false }),
  ];
}

async function muruna({ sheds = false, limits = true, skip, ...options } = {}) {
  const resilience = (await import('muruna')).createResilience({ service: 'bench', ...options });
  if (!limits) return [resilience.shed({ name: 'api' })];
  return [
    resilience.middleware(),
    sheds ? resilience.shed({ name: 'api' }) : [],
    resilience.rateLimit({ name: 'api', ...LIMIT, skip }),
  ];
}

/** A round is a pair of messages around the load: the second gives the CPU for each request in between. */
async function serve(middleware, isTraced = false) {
  const app = require('express')();
  let requests = 0;
  for (const one of middleware.flat()) app.use(one);
  app.get('/orders/:id', (req, res) => {
    requests++;
    res.json({ id: req.params.id });
  });
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  let before;
  const round = (message) => {
    if (message === 'start') [before, requests] = [cpuNs(), 0];
    else if (isTraced && exportedSpans === 0) throw new Error('nothing was traced');
    return (cpuNs() - before) / requests;
  };
  return Object.assign(round, { ready: `http://127.0.0.1:${server.address().port}` });
}

await contend({
  'bare Express': () => serve([]),
  'by hand': () => serve(byHand()),
  muruna: async () => serve(await muruna()),
  'by hand, own logger': () => serve(byHand(ownLogger())),
  'muruna, own logger and token': async () => serve(await muruna({ logger: ownLogger(), controlToken: randomUUID() })),
  'muruna with shed()': async () => serve(await muruna({ sheds: true })),
  'muruna with skip': async () => serve(await muruna({ skip: () => false })),
  'shed() alone': async () => serve(await muruna({ limits: false })),
  'by hand, auto-instrumented'() {
    startSdk([require('@opentelemetry/auto-instrumentations-node').getNodeAutoInstrumentations()]);
    return serve(byHand(), true);
  },
  async 'muruna, traced'() {
    startSdk([]);
    return serve(await muruna(), true);
  },
});
