import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseDuration } from '../arguments.ts';
import { type Connection, Prometheus } from './client.ts';

const MAX_TIMEOUT_MS = 3_600_000;

export interface HistoryOptions {
  readonly prometheus: string;
  readonly tenant?: string;
  readonly service?: string;
  readonly since: number;
  readonly until?: number;
  readonly timeout: number;
}

/** A time with no zone is refused, since the writer may have meant UTC or their own. */
function parseTime(text: string): number {
  const epochMs = /^\d{4}-\d\d-\d\d[T ].+(?:Z|[+-]\d\d:\d\d)$/.test(text) ? Date.parse(text) : Number.NaN;
  if (Number.isNaN(epochMs)) throw new InvalidArgumentError('Give a time with its zone, such as 2026-03-14T09:30Z.');
  return epochMs;
}

/** Mimir's rule for names. An empty variable means no tenant. */
function parseTenant(text: string): string {
  const tenants = text.split(/[|,]/).map((tenant) => tenant.trim());
  if (text === '' || tenants.every((tenant) => /^[\w!.*'()-]{1,150}$/.test(tenant))) return tenants.join('|');
  throw new InvalidArgumentError('Give a tenant such as team-a, or several such as team-a,team-b.');
}

/** The URL has no parser here, because Commander would print a bad one, password and all. */
export function addHistoryOptions(command: Command, since: string): Command {
  const duration = (flags: string, description: string, byDefault: string): Option =>
    new Option(flags, description).argParser(parseDuration).default(parseDuration(byDefault), byDefault);
  const tenant = new Option('--tenant <id>', "Mimir's tenant, or several with commas").env('PROMETHEUS_TENANT');
  return command
    .addOption(new Option('--prometheus <url>', 'where Prometheus is').env('PROMETHEUS_URL').makeOptionMandatory())
    .addOption(tenant.argParser(parseTenant))
    .option('--service <name>', 'only this service: its job label, or cluster/namespace/job')
    .addOption(duration('--since <time>', 'how far to look back', since))
    .option('--until <time>', 'the end of the period, such as 2026-03-14T09:30Z (default: now)', parseTime)
    .addOption(duration('--timeout <time>', 'how long to wait for each query', '60s'));
}

export function connect(
  { prometheus, tenant, timeout }: HistoryOptions,
  { allowsPartial }: Pick<Connection, 'allowsPartial'>,
): Prometheus {
  const token = process.env.PROMETHEUS_TOKEN?.trim();
  const timeoutMs = Math.min(Math.ceil(timeout), MAX_TIMEOUT_MS);
  return new Prometheus(prometheus.trim(), { token, tenant, timeoutMs, allowsPartial });
}

/** A multiple of `unitMs`, and never in the future, where everything would seem to have stopped. */
export function endOf({ until = Infinity }: HistoryOptions, unitMs = 1000): number {
  return Math.floor(Math.min(until, Date.now()) / unitMs) * unitMs;
}
