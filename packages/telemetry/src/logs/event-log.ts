import type { Runtime } from '@muruna/core';
import type { Logger } from 'pino';

const ITEM_WARNING_EVERY_MS = 60_000;

/** A line for each thing that someone on call would ask about. Events that come in floods only get metrics. */
export function logEvents({ events, clock }: Runtime, logger: Logger): void {
  const itemWarnedAt = new WeakMap<object, number>();
  events.on('call', (call) => {
    if (call.result !== 'failure') return;
    const { dependency, attempts, servedFrom, error, request } = call;
    const fields = {
      correlationId: request?.correlationId,
      dependency: dependency.name,
      attempts,
      servedFrom,
      err: error,
    };
    const tries = attempts === 1 ? '1 attempt' : `${attempts} attempts`;
    logger[servedFrom === undefined ? 'error' : 'warn'](fields, `call to ${dependency.name} failed after ${tries}`);
  });
  events.on('retry', ({ dependency, attempt, delayMs, error }) => {
    logger.debug({ dependency: dependency.name, attempt, delayMs, err: error }, 'retrying');
  });
  events.on('breaker', ({ dependency, from, to, reason }) => {
    const fields = { dependency: dependency.name, from, to, reason };
    logger[to === 'open' ? 'warn' : 'info'](fields, `breaker for ${dependency.name} is ${to}: ${reason}`);
  });
  events.on('endpointBreaker', ({ dependency, scope, endpoint, isNamed, from, to, reason }) => {
    // One caller can trip many items, and each then probes every few seconds.
    const isWarningDue = clock.now() - (itemWarnedAt.get(dependency) ?? -Infinity) >= ITEM_WARNING_EVERY_MS;
    const isQuiet = scope === 'item' && !(to === 'open' && isWarningDue);
    if (scope === 'item' && !isQuiet) itemWarnedAt.set(dependency, clock.now());
    const level = isQuiet ? 'debug' : to === 'open' ? 'warn' : 'info';
    const fields = { dependency: dependency.name, scope, endpoint: isNamed ? endpoint : undefined, from, to, reason };
    logger[level](fields, `breaker for an ${scope} of ${dependency.name} is ${to}: ${reason}`);
  });
  events.on('replicaBreaker', ({ dependency, replica, from, to, reason }) => {
    // A replica that stays down is probed every few seconds.
    const level = from === 'closed' ? 'warn' : to === 'closed' ? 'info' : 'debug';
    const fields = { dependency: dependency.name, replica, from, to, reason };
    logger[level](fields, `breaker for replica ${replica} of ${dependency.name} is ${to}: ${reason}`);
  });
  events.on('shedState', ({ name, from, to, reason }) => {
    // The other states come and go with every pause of a healthy service.
    const level = to === 'limiting' ? 'warn' : from === 'limiting' ? 'info' : 'debug';
    logger[level]({ shed: name, from, to, reason }, `shed ${name} is ${to}: ${reason}`);
  });
  events.on('store', ({ isHealthy, reason }) => {
    if (isHealthy) logger.info({ reason }, 'Redis is available');
    else logger.warn({ reason }, 'Redis is unavailable');
  });
  events.on('override', (override) => logger.warn({ override }, `override ${override.action}`));
  events.on('policyFile', ({ file, error }) => {
    if (error === undefined) logger.info({ file }, 'policy file loaded');
    else logger.error({ file, cause: error }, 'policy file rejected; the last good settings still hold');
  });
  events.on('security', ({ reason, address }) => {
    logger.warn({ event: 'security', reason, address }, 'control request denied');
  });
  events.on('shutdown', ({ phase, unfinished }) => logger.info({ unfinished }, `shutdown: ${phase}`));
  events.on('warning', ({ message, error }) => {
    if (error === undefined) logger.warn(message);
    else logger.error({ err: error }, message);
  });
}
