import { consoleRouter } from '@muruna/console';
import type { Control } from '@muruna/control';
import { metricsEndpoint, type Telemetry } from '@muruna/telemetry';
import express, { type Router } from 'express';
import type { Workers } from './cluster/workers.ts';

export function opsRouter({ registry, scrape }: Telemetry, control: Control, workers: Workers | undefined): Router {
  const router = express.Router();
  router.get(
    '/metrics',
    metricsEndpoint(registry, (req) => workers?.scrape(req.socket.localPort) ?? scrape()),
  );
  router.get('/readyz', async (req, res, next) => {
    if (await workers?.isCoveredFor(req.socket.localPort))
      res.set('Cache-Control', 'no-store').json({ status: 'ready' });
    else next();
  });
  return router.use(control.router(), consoleRouter());
}
