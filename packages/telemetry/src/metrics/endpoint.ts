import type { RequestHandler } from 'express';
import type { Registry } from 'prom-client';

export function metricsEndpoint(registry: Registry): RequestHandler {
  return (_req, res, next) => {
    registry.metrics().then((text) => res.setHeader('Content-Type', registry.contentType).end(text), next);
  };
}
