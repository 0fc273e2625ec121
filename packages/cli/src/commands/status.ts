import { DESCRIPTORS, type Descriptor, type Show } from '@muruna/control/kinds';
import {
  counted,
  type Dependency,
  everyInstance,
  type Fleet,
  fleetOf,
  type Guard,
  type GuardReport,
  isAnswering,
  lastMinute,
  problemsOf,
  readable,
  replicasOf,
  routeRows,
  showReplicas,
  showVitals,
  unguardedOf,
  verdictOn,
  worstBreaker,
} from '@muruna/control/verdict';
import type { ServiceStatus } from '@muruna/core';
import type { Command } from 'commander';
import { commandsFor } from '../control-lines.ts';
import { EXIT, Failure } from '../failure.ts';
import { plain, print, showDuration, showValue, table } from '../format.ts';
import { ask, urlOptionOf } from '../service.ts';
import { routeTable } from './routes.ts';

const REDIS_NOTES = {
  up: 'Redis is up',
  down: 'REDIS IS UNAVAILABLE, so only this instance is shown',
  none: 'no Redis, so only this instance or its cluster is shown',
};

/** One descriptor for each table. Kinds that share a list share its table. */
const TABLES = [...new Map(DESCRIPTORS.map(([, descriptor]) => [descriptor.list, descriptor])).values()];

const MAX_INSTANCES_SHOWN = 20;
const MAX_ROUTES_SHOWN = 10;

const LEVELS = { critical: 'CRITICAL', warning: 'WARNING', notice: 'NOTE' };

interface Options {
  readonly all?: boolean;
  readonly instance?: string;
}

/** One report for all instances: counts are added up, other figures are the highest, and the breaker is the worst. */
function merged(guard: Guard<GuardReport>): GuardReport {
  const { first, reports } = guard;
  const numbers = Object.keys(first).filter((name) => typeof Reflect.get(first, name) === 'number');
  const highest = numbers.map((name) => [name, Math.max(...reports.map((report) => Reflect.get(report, name) ?? 0))]);
  return {
    ...('breaker' in first ? worstBreaker(guard as Dependency).worst : first),
    ...Object.fromEntries(highest),
    ...(first.lastMinute && { lastMinute: lastMinute(guard as Dependency) }),
  };
}

function reportsOf({ lists }: Fleet, list: string): never[] {
  return (lists[list] ?? []).map(merged) as never[];
}

function replicaNotes({ name, reports }: Guard<GuardReport>): string[] {
  return showReplicas(replicasOf(reports as Dependency['reports'])).map((line) => `${name}: ${line}`);
}

function guardTable(fleet: Fleet, { list, heading, columns = {}, notes }: Descriptor): string[] {
  const show: Show = { duration: showDuration, ago: (at) => `${showDuration(fleet.status.now - at)} ago` };
  const cells = Object.values(columns);
  const reports = reportsOf(fleet, list);
  const rows = reports.map((report) => [(report as GuardReport).name, ...cells.map((cell) => cell(report, show))]);
  const lines = [
    ...reports.flatMap((report) => notes?.(report, show) ?? []),
    ...(fleet.lists[list] ?? []).flatMap(replicaNotes),
  ];
  return [
    ...table([heading, ...Object.keys(columns)], rows),
    ...lines.map((line) => `  ${line}`),
    ...(lines.length > 0 ? [''] : []),
  ];
}

/** The application's own queues, and those inside guards of every kind. */
function queueTable(fleet: Fleet, { heading }: Descriptor): string[] {
  const rows = TABLES.flatMap(({ list, queues }) =>
    reportsOf(fleet, list).flatMap((report) =>
      (queues?.(report) ?? []).flatMap((queue) => (queue ? [[(report as GuardReport).name, ...queue]] : [])),
    ),
  );
  return table([heading, 'KIND', 'WAITING', 'CAPACITY'], rows);
}

function unguardedTable({ status }: Fleet): string[] {
  const rows = unguardedOf(status).map(({ host, calls, failed, meanMs, inFlight, stuck }) => {
    return [host, calls, failed, meanMs === null ? '-' : showDuration(meanMs), inFlight, stuck];
  });
  return table(['UNGUARDED HOST', 'CALLS', 'FAILED', 'MEAN', 'IN FLIGHT', 'STUCK'], rows);
}

function describeVerdict(fleet: Fleet, urlOption: string): string[] {
  const problems = problemsOf(fleet, fleet.status.now);
  const { headline, detail } = verdictOn(fleet, problems);
  const given = new Set<string>();
  const isNew = (line: string): boolean => !given.has(line) && Boolean(given.add(line));
  return [
    `${fleet.status.service}: ${headline}. ${detail}`,
    '',
    ...problems.flatMap(({ level, title, detail, controls }) => [
      `${LEVELS[level]}: ${title}`,
      `  ${detail}`,
      ...controls
        .flatMap(commandsFor)
        .filter(isNew)
        .map((line) => `    muruna ${line}${urlOption}`),
      '',
    ]),
  ];
}

function instanceTable({ vitals, status }: Fleet, isWhole: boolean): string[] {
  const rows = vitals.slice(0, isWhole ? undefined : MAX_INSTANCES_SHOWN).map((each) => {
    const { id, startedAt, ageMs } = each.instance;
    const { requests, errors, p50, p99, memory, heap, version } = showVitals(each);
    const age = isAnswering(each) ? `up ${showDuration(status.now - startedAt)}` : `seen ${showDuration(ageMs)} ago`;
    return [id, each.state, age, requests, errors, each.stuck, p50, p99, memory, heap, version];
  });
  const more = vitals.length - rows.length;
  return [
    ...table(
      ['INSTANCE', 'STATE', 'AGE', 'REQUESTS', 'FAILED', 'STUCK', 'P50', 'P99', 'MEMORY', 'HEAP', 'VERSION'],
      rows,
    ),
    ...(more > 0 ? [`  Worst first. --all lists the other ${more}.`, ''] : []),
  ];
}

function worstRoutes({ status }: Fleet): string[] {
  const rows = routeRows(status);
  const more = rows.length - MAX_ROUTES_SHOWN;
  return [
    ...routeTable(rows.slice(0, MAX_ROUTES_SHOWN)),
    ...(more > 0 ? [`  Worst first. The routes command lists the other ${more}.`, ''] : []),
  ];
}

function narrowed(status: ServiceStatus, part: string): ServiceStatus {
  const instances = everyInstance(status).filter(({ id }) => id.includes(part));
  if (instances.length === 0) throw new Failure(EXIT.usage, `No instance has "${plain(part)}" in its ID.`);
  return { ...status, instances, absent: [] };
}

function describe(status: ServiceStatus, { all = false, instance }: Options, urlOption: string): string[] {
  const { now, redis, instances, overrides } = status;
  const fleet = fleetOf(status);
  const shown = instance === undefined ? fleet : fleetOf(narrowed(status, instance));
  const overrideRows = overrides.map(({ id, path, value, undoTo, expiresAt, who, reason }) => {
    return [
      id,
      path,
      showValue(readable(path, value)),
      showValue(readable(path, undoTo)),
      showDuration(expiresAt - now),
      who,
      reason,
    ];
  });
  return [
    ...describeVerdict(fleet, urlOption),
    `${counted(instances.length, 'instance')}, ${REDIS_NOTES[redis]}. Counts cover the last minute.`,
    '',
    ...instanceTable(shown, all),
    ...(shown.status.instances.length > 1
      ? ["Counts are added up over these instances. Other figures are the worst instance's.", '']
      : []),
    ...worstRoutes(shown),
    ...TABLES.flatMap((descriptor) => (descriptor.list === 'queues' ? queueTable : guardTable)(shown, descriptor)),
    ...unguardedTable(shown),
    overrides.length === 0 ? 'No overrides are active.' : 'Overrides',
    ...table(['ID', 'SETTING', 'VALUE', 'AFTER UNDO', 'TIME LEFT', 'WHO', 'REASON'], overrideRows),
    ...overrides.flatMap(({ caveats }) =>
      caveats.map(({ note, instances }) => `${note} (on ${counted(instances.length, 'instance')})`),
    ),
  ];
}

export function addStatus(program: Command): void {
  program
    .command('status')
    .description('show what is wrong, and the state of the whole service')
    .option('--all', `list every instance, not only the worst ${MAX_INSTANCES_SHOWN}`)
    .option('--instance <id>', 'show tables only for instances whose ID contains this')
    .action(async (options: Options, command) => {
      const status = await ask<ServiceStatus>(command, 'status');
      print(command, status, () => describe(status, options, urlOptionOf(command)));
    });
}
