import { DESCRIPTORS, type Descriptor, reportsIn, type Show } from '@muruna/control/kinds';
import type { InstanceReport, ServiceStatus } from '@muruna/core';
import type { Command } from 'commander';
import { print, showDuration, showValue, table } from '../format.ts';
import { ask } from '../service.ts';

const REDIS_NOTES = {
  up: 'Redis is up',
  down: 'REDIS IS UNAVAILABLE, so only this instance is shown',
  none: 'no Redis, so only this instance or its cluster is shown',
};

/** One descriptor for each table. Kinds that share a list share its table. */
const TABLES = [...new Map(DESCRIPTORS.map(([, descriptor]) => [descriptor.list, descriptor])).values()];

function guardTable(instance: InstanceReport, { list, heading, columns = {}, notes }: Descriptor): string[] {
  const show: Show = { duration: showDuration, ago: (at) => `${showDuration(instance.reportedAt - at)} ago` };
  const cells = Object.values(columns);
  const rows = reportsIn(instance, list).map((report) => [
    report.name,
    ...cells.map((cell) => cell(report as never, show)),
  ]);
  const lines = reportsIn(instance, list).flatMap((report) => notes?.(report as never, show) ?? []);
  return [
    ...table([heading, ...Object.keys(columns)], rows),
    ...lines.map((line) => `  ${line}`),
    ...(lines.length > 0 ? [''] : []),
  ];
}

/** The application's own queues, and those inside guards of every kind. */
function queueTable(instance: InstanceReport, { heading }: Descriptor): string[] {
  const rows = TABLES.flatMap(({ list, queues }) =>
    reportsIn(instance, list).flatMap((report) =>
      (queues?.(report as never) ?? []).flatMap((queue) => (queue ? [[report.name, ...queue]] : [])),
    ),
  );
  return table([heading, 'KIND', 'WAITING', 'CAPACITY'], rows);
}

function describeInstance(instance: InstanceReport): string[] {
  const { id, startedAt, reportedAt, isDraining, policyFile } = instance;
  return [
    `Instance ${id}, up ${showDuration(reportedAt - startedAt)}${isDraining ? ', SHUTTING DOWN' : ''}`,
    ...(policyFile?.error ? [`  POLICY FILE REJECTED: ${policyFile.error}`, ''] : []),
    ...TABLES.flatMap((descriptor) => (descriptor.list === 'queues' ? queueTable : guardTable)(instance, descriptor)),
  ];
}

function describe({ service, now, redis, instances, absent = [], overrides }: ServiceStatus): string[] {
  const overrideRows = overrides.map(({ id, path, value, undoTo, expiresAt, who, reason }) => {
    return [id, path, showValue(value), showValue(undoTo), showDuration(expiresAt - now), who, reason];
  });
  return [
    `${service}: ${instances.length} instance${instances.length === 1 ? '' : 's'}, ${REDIS_NOTES[redis]}. Counts cover the last minute.`,
    '',
    ...instances.flatMap(describeInstance),
    ...table(
      ['ABSENT INSTANCE', 'STATE', 'LAST REPORT'],
      absent.map(({ id, state, ageMs }) => [id, state, `${showDuration(ageMs)} ago`]),
    ),
    overrides.length === 0 ? 'No overrides are active.' : 'Overrides',
    ...table(['ID', 'SETTING', 'VALUE', 'AFTER UNDO', 'TIME LEFT', 'WHO', 'REASON'], overrideRows),
    ...overrides.flatMap(({ caveats = [] }) =>
      caveats.map(({ note, instances }) => `${note} (${instances.length} of the instances)`),
    ),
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
