import {
  type AuditEntry,
  type ClientCount,
  ConfigError,
  type CountRequest,
  type CountResult,
  digestIn,
  handleOf,
  type InstanceReport,
  isAddressOrSubnet,
  type LimitGuard,
  type LimitReport,
  overlap,
  StoreUnavailableError,
  type TopResult,
} from '@muruna/core';
import type { Fleet } from '../fleet/fleet.ts';
import { confirm } from '../fleet/reach.ts';
import { sampleReports } from '../fleet/survey.ts';
import { gatherTop, mergeTop } from '../fleet/top.ts';
import { LIMIT_KINDS } from '../kinds/kinds.ts';
import { clearCount } from '../overrides/clears.ts';
import { Directory } from '../overrides/directory.ts';
import { type Author, auditEntry } from '../overrides/ledger.ts';
import { suggestion } from '../settings/nearest.ts';
import { guardPath } from '../settings/paths.ts';
import { type ControlParts, checkClient, withDoubt } from './operations.ts';

export async function top({ service, fleet }: ControlParts, name: string): Promise<TopResult> {
  await fleet.sync();
  const directory = new Directory(await sampleReports(fleet));
  const path = guardPath(withDoubt(fleet, () => directory.named(LIMIT_KINDS, name)));
  const { reports, missing } = await gatherTop(fleet, path);
  return { service, path, redis: fleet.redis, missing, ...mergeTop(reports) };
}

export async function count(parts: ControlParts, request: CountRequest, author: Author): Promise<CountResult> {
  const { service, runtime, ledger, fleet } = parts;
  const limit = runtime.guards.find('limit', request.limit);
  if (limit === undefined) await checkLimitElsewhere(fleet, request);
  checkClient(runtime, request.limit, request.client);
  const before = await (limit && lookUp(fleet, limit, request.client))?.catch((error) => {
    if (!(error instanceof StoreUnavailableError && request.clear)) throw error;
    return undefined;
  });
  const client = handleOf(request.client);
  const { used = null, quota = null, remaining = null, isEstimate = false, isSubnet } = before ?? {};
  const times = { resetMs: Math.ceil(before?.resetMs ?? 0), lockedOutMs: Math.ceil(before?.lockedOutMs ?? 0) };
  const path = guardPath({ kind: 'limit', name: request.limit });
  const blockedBy = quota === 0 ? blockOf(ledger.active, path, client) : undefined;
  const result = {
    service,
    limit: request.limit,
    client,
    used,
    quota,
    remaining,
    ...times,
    isEstimate,
    isSubnet,
    blockedBy,
  };
  if (!request.clear) return { ...result, isCleared: false, reach: null };
  if (isSubnet) throw new ConfigError(`Each client in ${client} has a count of its own. Clear one address at a time.`);

  // While Redis is down this still clears the instance's own count, which is the one that refuses the client.
  const isDone = await (limit && clearCount(limit, request.client))?.then(
    () => true,
    (error) => (error instanceof StoreUnavailableError ? false : Promise.reject(error)),
  );
  const record = ledger.noteClear(path, client, used, author);
  if (isDone) fleet.clears.markDone(record);
  return { ...result, isCleared: true, reach: (await confirm(fleet, [record])).reach };
}

/** The override that gives this client of the limit at `limitPath` a limit of 0. */
function blockOf(overrides: readonly AuditEntry[], limitPath: string, client: string): AuditEntry | undefined {
  const start = `${limitPath}.perClient.`;
  const block = overrides.findLast(
    ({ path, value }) => value === 0 && path.startsWith(start) && overlap(path.slice(start.length), client),
  );
  return block && auditEntry(block);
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
  if (!clear || !(isAddressOrSubnet(client) || limitOf(owner)?.clearsByDigest))
    throw new ConfigError(`Only an instance that has the limit "${name}" can do this, such as ${owner.id}.`);
}

/** A client's plan is known only where it has called, so the other instances are asked if this one does not know. */
async function lookUp(fleet: Fleet, limit: LimitGuard, client: string): Promise<ClientCount> {
  if (digestIn(client) !== undefined && !limit.status().clearsByDigest)
    throw new ConfigError(
      `The limit "${limit.name}" has a third-party store, so give the client's key, not its ID from top.`,
    );
  const count = await limit.lookUp(client);
  if (count.quota !== undefined) return count;
  const { reports } = await gatherTop(fleet, guardPath(limit));
  const seen = reports.flatMap(({ clients }) => clients).find((row) => handleOf(row.client) === handleOf(client));
  return seen === undefined ? count : limit.lookUp(client, seen.plan);
}
