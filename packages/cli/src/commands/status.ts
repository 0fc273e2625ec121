import type { DependencyReport, InstanceReport, LimitReport, ServiceStatus, ShedReport } from '@muruna/core';
import type { Command } from 'commander';
import { print, showDuration, showValue, table } from '../format.ts';
import { ask } from '../service.ts';

const REDIS_NOTES = {
  up: 'Redis is up',
  down: 'REDIS IS UNAVAILABLE, so only this instance is shown',
  none: 'no Redis, so only this instance is shown',
};

type Row = (string | number)[];

function dependencyRow({ name, breaker, settings, lastMinute }: DependencyReport, now: number): Row {
  const state = !settings.breaker && !breaker.isForced ? 'off' : breaker.state;
  const why = settings.fault ? `${breaker.reason}; INJECTED FAULT: ${settings.fault.kind}` : breaker.reason;
  const { calls, failed, rejected, retries, fallbacks } = lastMinute;
  const since = `${showDuration(now - breaker.since)} ago`;
  return [name, state, since, why, calls, failed + rejected, settings.retry ? retries : 'off', fallbacks];
}

function limitRow({ name, settings, lastMinute }: LimitReport): Row {
  const quota = `${settings.limit ?? 'per request'} / ${showDuration(settings.windowMs)}`;
  const refused = settings.mode === 'observe' ? `would refuse ${lastMinute.observed}` : lastMinute.refused;
  return [name, quota, settings.algorithm, settings.mode, lastMinute.allowed, refused];
}

function shedRow({ name, settings, running, concurrencyLimit, lastMinute }: ShedReport): Row {
  return [
    name,
    settings.mode,
    settings.minPriority,
    concurrencyLimit === null ? running : `${running} / ${concurrencyLimit}`,
    lastMinute.admitted,
    lastMinute.shed,
  ];
}

function queueRows({ dependencies, limits, sheds, queues }: InstanceReport): Row[] {
  return [
    ...dependencies.flatMap(({ name, settings, queued, running, paced }) => [
      ...(settings.bulkhead ? [[name, `bulkhead, ${running} running`, queued, settings.bulkhead.queue]] : []),
      ...(settings.pace ? [[name, 'pace', paced, '']] : []),
    ]),
    ...limits
      .filter(({ settings }) => settings.algorithm === 'leaky-bucket')
      .map(({ name, waiting }) => [name, 'leaky bucket', waiting, '']),
    ...sheds.map(({ name, queued }) => [name, 'shed', queued, '']),
    ...queues.map(({ name, depth, capacity }) => [name, 'application', depth ?? 'unreadable', capacity ?? '']),
  ];
}

function describeInstance(instance: InstanceReport): string[] {
  const { id, startedAt, reportedAt, isDraining, policyFile, dependencies, limits, sheds, features } = instance;
  return [
    `Instance ${id}, up ${showDuration(reportedAt - startedAt)}${isDraining ? ', SHUTTING DOWN' : ''}`,
    ...(policyFile?.error ? [`  POLICY FILE REJECTED: ${policyFile.error}`, ''] : []),
    ...table(
      ['DEPENDENCY', 'BREAKER', 'SINCE', 'WHY', 'CALLS', 'FAILED', 'RETRIES', 'FALLBACKS'],
      dependencies.map((dependency) => dependencyRow(dependency, reportedAt)),
    ),
    ...table(['LIMIT', 'QUOTA', 'ALGORITHM', 'MODE', 'ALLOWED', 'REFUSED'], limits.map(limitRow)),
    ...table(['SHED', 'MODE', 'ADMITS FROM', 'RUNNING', 'ADMITTED', 'SHED'], sheds.map(shedRow)),
    ...table(['QUEUE', 'KIND', 'WAITING', 'CAPACITY'], queueRows(instance)),
    ...table(
      ['FEATURE', 'STATE'],
      features.map(({ name, settings }) => [name, settings.enabled ? 'on' : 'off']),
    ),
  ];
}

function describe({ service, now, redis, instances, overrides }: ServiceStatus): string[] {
  const overrideRows = overrides.map(({ id, path, value, expiresAt, who, reason }) => {
    return [id, path, showValue(value), showDuration(expiresAt - now), who, reason];
  });
  return [
    `${service}: ${instances.length} instance${instances.length === 1 ? '' : 's'}, ${REDIS_NOTES[redis]}. Counts cover the last minute.`,
    '',
    ...instances.flatMap(describeInstance),
    overrides.length === 0 ? 'No overrides are active.' : 'Overrides',
    ...table(['ID', 'SETTING', 'VALUE', 'TIME LEFT', 'WHO', 'REASON'], overrideRows),
  ];
}

export function addStatus(program: Command): void {
  program
    .command('status')
    .description("show each instance's breakers, limits, queues and features, and the active overrides")
    .action(async (_options, command) => {
      const status = await ask<ServiceStatus>(command, 'status');
      print(command, status, () => describe(status));
    });
}
