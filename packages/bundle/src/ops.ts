import { consoleRouter } from '@muruna/console';
import type { Control } from '@muruna/control';
import type { Telemetry } from '@muruna/telemetry';
import express, { type Router } from 'express';

export function opsRouter(telemetry: Telemetry, control: Control): Router {
  return express.Router().get('/metrics', telemetry.metricsEndpoint).use(control.router(), consoleRouter());
}
