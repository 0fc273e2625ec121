import {
  type ChangeRequest,
  type ChangeResult,
  ConfigError,
  type CountRequest,
  type CountResult,
  type Runtime,
  type ServiceStatus,
  StoreUnavailableError,
} from '@muruna/core';
import { DESCRIPTORS } from '../kinds/kinds.ts';
import { CommandRunner } from '../overrides/commands.ts';
import type { Fleet } from '../overrides/fleet.ts';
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
  const instances = await fleet.reports();
  const overrides = ledger.active.map(auditEntry);
  const kinds = DESCRIPTORS.map(([, { list, title }]) => ({ list, title }));
  return { service, now: runtime.clock.epochMs(), access, redis: fleet.redis, instances, overrides, kinds };
}

export async function change(parts: ControlParts, request: ChangeRequest, author: Author): Promise<ChangeResult> {
  const { ledger, settings, fleet } = parts;
  await fleet.sync();
  const runner = new CommandRunner(ledger, settings, await fleet.reports(), { ...author, forMs: request.forMs });
  const { records, changes } = runner.run(request);
  return { changes, reach: await fleet.spread(records) };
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
