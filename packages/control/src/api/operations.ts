import {
  type AuditResult,
  type ChangeRequest,
  type ChangeResult,
  ConfigError,
  type CountRequest,
  type CountResult,
  MAX_AUDIT_ENTRIES,
  type Runtime,
  type ServiceStatus,
  StoreUnavailableError,
} from '@muruna/core';
import type { Fleet } from '../fleet/fleet.ts';
import { confirm } from '../fleet/reach.ts';
import { sampleReports, survey } from '../fleet/survey.ts';
import { DESCRIPTORS } from '../kinds/kinds.ts';
import { CommandRunner } from '../overrides/commands.ts';
import { type Author, auditEntry, type Ledger } from '../overrides/ledger.ts';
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

export async function status(
  { service, runtime, ledger, fleet }: ControlParts,
  access: Access,
): Promise<ServiceStatus> {
  await fleet.sync();
  const { instances, absent } = await survey(fleet);
  const overrides = ledger.active.map(auditEntry);
  const kinds = DESCRIPTORS.map(([, { list, title }]) => ({ list, title }));
  const { redis, size: fleetSize } = fleet;
  return { service, now: runtime.clock.epochMs(), access, redis, fleetSize, instances, absent, overrides, kinds };
}

export async function audit({ ledger, fleet }: ControlParts): Promise<AuditResult> {
  await fleet.sync();
  const shared = (await fleet.ask((store) => store.audit())) ?? [];
  const all = [...ledger.history, ...shared.toReversed()].map(auditEntry);
  const once = new Map(all.map((entry) => [`${entry.id} ${entry.action} ${entry.at}`, entry]));
  const entries = [...once.values()].sort((a, b) => a.at - b.at).reverse();
  return { redis: fleet.redis, entries: entries.slice(0, MAX_AUDIT_ENTRIES) };
}

export async function change(parts: ControlParts, request: ChangeRequest, author: Author): Promise<ChangeResult> {
  const { ledger, settings, fleet } = parts;
  await fleet.sync();
  const runner = new CommandRunner(ledger, settings, await sampleReports(fleet), { ...author, forMs: request.forMs });
  const { records, changes } = runner.run(request);
  return { changes, reach: await confirm(fleet, records) };
}

export async function count(parts: ControlParts, request: CountRequest, author: Author): Promise<CountResult> {
  const { runtime, ledger, fleet } = parts;
  const limit = runtime.guards.find('limit', request.limit);
  if (limit === undefined) {
    const names = runtime.guards.of('limit').map(({ name }) => name);
    throw new ConfigError(`This instance has no limit called "${request.limit}". ${suggestion(request.limit, names)}`);
  }
  const {
    used,
    remaining = null,
    resetMs,
  } = await limit.inspect(request.client).catch(async (error) => {
    if (!(error instanceof StoreUnavailableError && request.clear)) throw error;
    // While Redis is down, it is this instance's own count that refuses the client.
    await limit.clear(request.client).catch(() => undefined);
    ledger.noteClear(guardPath(limit), null, author);
    throw new StoreUnavailableError(
      "only this instance's own count was cleared; repeat this on the others, and again when Redis is back",
    );
  });
  if (request.clear) {
    await limit.clear(request.client);
    ledger.noteClear(guardPath(limit), used, author);
    await fleet.sync();
  }
  return { limit: limit.name, used, remaining, resetMs: Math.ceil(resetMs), isCleared: request.clear === true };
}
