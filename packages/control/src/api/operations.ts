import {
  type ActiveOverride,
  type AuditResult,
  type ChangeRequest,
  type ChangeResult,
  ConfigError,
  type CountRequest,
  type CountResult,
  type InstanceReport,
  type LimitReport,
  MAX_AUDIT_ENTRIES,
  type Runtime,
  type ServiceStatus,
  StoreUnavailableError,
} from '@muruna/core';
import type { Fleet } from '../fleet/fleet.ts';
import { confirm } from '../fleet/reach.ts';
import { sampleReports, survey } from '../fleet/survey.ts';
import { DESCRIPTORS } from '../kinds/kinds.ts';
import { gatherCaveats, orphanCaveat } from '../overrides/caveats.ts';
import { handleOf } from '../overrides/clears.ts';
import { CommandRunner } from '../overrides/commands.ts';
import { Directory } from '../overrides/directory.ts';
import { Forecast } from '../overrides/forecast.ts';
import { type Author, auditEntry, EVERY_PATH, type Ledger } from '../overrides/ledger.ts';
import type { LiveSettings } from '../settings/live-settings.ts';
import { suggestion } from '../settings/nearest.ts';
import { guardPath } from '../settings/paths.ts';
import type { Access } from './tokens.ts';

export interface ControlParts {
  readonly service: string;
  readonly runtime: Runtime;
  readonly settings: LiveSettings;
  readonly ledger: Ledger;
  readonly fleet: Fleet;
}

export async function status(parts: ControlParts, access: Access): Promise<ServiceStatus> {
  const { service, runtime, fleet } = parts;
  await fleet.sync();
  const { fleetSize, instances, absent } = await survey(fleet);
  const overrides =
    parts.ledger.active.length === 0 ? [] : activeOverrides(parts, instances, await sampleReports(fleet));
  const kinds = DESCRIPTORS.map(([, { list, title }]) => ({ list, title }));
  const { redis } = fleet;
  return { service, now: runtime.clock.epochMs(), access, redis, fleetSize, instances, absent, overrides, kinds };
}

function activeOverrides(
  { ledger, settings, fleet }: ControlParts,
  instances: readonly InstanceReport[],
  samples: readonly InstanceReport[],
): ActiveOverride[] {
  const directory = new Directory(samples);
  const forecast = new Forecast(ledger, settings, directory);
  const caveats = gatherCaveats(instances);
  return ledger.active.map((record) => {
    const isOrphan = fleet.redis !== 'down' && directory.find(record.path) === undefined;
    return {
      ...auditEntry(record),
      undoTo: forecast.without(record.path),
      caveats: isOrphan ? [orphanCaveat(record, instances)] : caveats.filter(({ id }) => id === record.id),
    };
  });
}

export async function audit({ ledger, fleet }: ControlParts): Promise<AuditResult> {
  await fleet.sync();
  const shared = (await fleet.ask((store) => store.audit())) ?? [];
  const all = [...ledger.history, ...shared.toReversed()].filter(({ path }) => path !== EVERY_PATH);
  const once = new Map(all.map((entry) => [`${entry.id} ${entry.action} ${entry.at}`, entry]));
  const entries = [...once.values()].sort((a, b) => a.at - b.at).reverse();
  return {
    redis: fleet.redis,
    entries: entries.slice(0, MAX_AUDIT_ENTRIES).map((entry) => {
      return { ...auditEntry(entry), forMs: entry.action === 'set' ? entry.expiresAt - entry.at : null };
    }),
  };
}

export async function change(parts: ControlParts, request: ChangeRequest, author: Author): Promise<ChangeResult> {
  const { service, ledger, settings, fleet } = parts;
  await fleet.sync();
  const runner = new CommandRunner(ledger, settings, await sampleReports(fleet), { ...author, forMs: request.forMs });
  const { records, changes } = withDoubt(fleet, () => runner.run(request));
  const { reach, caveats } = await confirm(fleet, records);
  const caveated = changes.map((one) => ({ ...one, caveats: caveats.filter(({ id }) => id === one.id) }));
  return { service, changes: caveated, reach };
}

export async function count(parts: ControlParts, request: CountRequest, author: Author): Promise<CountResult> {
  const { service, runtime, ledger, fleet } = parts;
  const limit = runtime.guards.find('limit', request.limit);
  if (limit === undefined) await checkLimitElsewhere(fleet, request);
  const before = await limit?.inspect(request.client).catch((error) => {
    if (!(error instanceof StoreUnavailableError && request.clear)) throw error;
  });
  const { used = null, remaining = null, resetMs = 0 } = before ?? {};
  const result = { service, limit: request.limit, used, remaining, resetMs: Math.ceil(resetMs) };
  if (!request.clear) return { ...result, isCleared: false, reach: null };

  // While Redis is down this still clears the instance's own count, which is the one that refuses the client.
  const isDone = await limit?.clear(request.client).then(
    () => true,
    (error) => (error instanceof StoreUnavailableError ? false : Promise.reject(error)),
  );
  const path = guardPath({ kind: 'limit', name: request.limit });
  const record = ledger.noteClear(path, handleOf(request.client), used, author);
  if (isDone) fleet.clears.markDone(record);
  return { ...result, isCleared: true, reach: (await confirm(fleet, [record])).reach };
}

/** Throws unless another instance can do what is asked. */
async function checkLimitElsewhere(fleet: Fleet, { limit: name, client, clear }: CountRequest): Promise<void> {
  await fleet.sync();
  const samples = await sampleReports(fleet);
  const limitOf = ({ limits }: InstanceReport): LimitReport | undefined => limits.find((limit) => limit.name === name);
  const owner = samples.find(limitOf);
  if (owner === undefined) {
    const names = new Set(samples.flatMap(({ limits }) => limits.map((limit) => limit.name)));
    return withDoubt(fleet, () => {
      throw new ConfigError(`There is no limit called "${name}". ${suggestion(name, [...names])}`);
    });
  }
  // A third-party store needs the key itself, which is never sent through Redis.
  if (!clear || !(handleOf(client) === client || limitOf(owner)?.clearsByDigest))
    throw new ConfigError(`Only an instance that has the limit "${name}" can do this, such as ${owner.id}.`);
}

/** A refusal made without Redis may be wrong about the rest of the fleet, and says so. */
function withDoubt<T>(fleet: Fleet, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ConfigError) || fleet.redis !== 'down') throw error;
    throw new ConfigError(`${error.message} Redis is unavailable, so other instances may differ.`);
  }
}
