import { counted, type RouteRow, routeRows, showFailed, showLatency } from '@muruna/control/verdict';
import type { ServiceStatus } from '@muruna/core';
import type { Command } from 'commander';
import { print, table } from '../format.ts';
import { ask } from '../service.ts';

export function routeTable(rows: readonly RouteRow[]): string[] {
  return table(
    ['ROUTE', 'REQUESTS', 'FAILED', 'REFUSED', 'LATE', 'P50', 'P99', 'COMMONEST ERROR', 'CORRELATION ID'],
    rows.map((row) => [
      row.route,
      row.requests,
      showFailed(row),
      row.refused,
      row.late,
      showLatency(row.p50Ms),
      showLatency(row.p99Ms),
      row.errorType ?? '-',
      row.correlationId ?? '-',
    ]),
  );
}

export function addRoutes(program: Command): void {
  program
    .command('routes')
    .description('show the traffic, errors, latency and commonest error of each route and operation')
    .action(async (_options, command) => {
      const status = await ask<ServiceStatus>(command, 'status');
      const { service, redis } = status;
      const routes = routeRows(status);
      const instances = status.instances.filter((instance) => instance.routes).length;
      const missing = status.instances.filter((instance) => !instance.routes).map(({ id }) => id);
      print(command, { service, redis, instances, missing, routes }, () => [
        `${service}: the last minute on ${counted(instances, 'instance')}, worst first. Latency is the slowest instance's.`,
        ...(redis === 'down' ? ['REDIS IS UNAVAILABLE, so only this instance is counted.'] : []),
        ...(missing.length > 0 ? [`Not counted: ${counted(missing.length, 'instance')} on Muruna 0.2.0.`] : []),
        '',
        ...(routes.length > 0 ? routeTable(routes) : ['No request has passed middleware() yet.']),
      ]);
    });
}
