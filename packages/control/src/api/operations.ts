import {
  type ActiveOverride,
  type AuditResult,
  type ChangeRequest,
  type ChangeResult,
  ConfigError,
  handleOf,
  type InstanceReport,
  isAddressOrSubnet,
  MAX_AUDIT_ENTRIES,
  mistakeInClient,
  type Runtime,
  type ServiceStatus,
} from '@muruna/core';
import type { Fleet } from '../fleet/fleet.ts';
import { confirm } from '../fleet/reach.ts';
import { sampleReports, survey } from '../fleet/survey.ts';
import { gatherDetails } from '../fleet/top.ts';
import { DESCRIPTORS, LIMIT_KINDS } from '../kinds/kinds.ts';
import { caveatsOf, gatherCaveats, orphanCaveat } from '../overrides/caveats.ts';
import { CommandRunner } from '../overrides/commands.ts';
import { Directory } from '../overrides/directory.ts';
import { Forecast } from '../overrides/forecast.ts';
import { type Author, auditEntry, EVERY_PATH, type Ledger } from '../overrides/ledger.ts';
import { masked } from '../overrides/masking.ts';
import { NAMES_OF_OTHERS, unseenIn } from '../overrides/unseen.ts';
import type { LiveSettings } from '../settings/live-settings.ts';
import { guardPath } from '../settings/paths.ts';
import { sentences, showValue } from '../verdict/format.ts';
import { drainPath, isSwitch, routeIn } from '../verdict/switches.ts';
import { describeBypass } from '../verdict/unguarded.ts';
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
  { ledger, settings, fleet, runtime }: ControlParts,
  instances: readonly InstanceReport[],
  samples: readonly InstanceReport[],
): ActiveOverride[] {
  const directory = new Directory(samples);
  const forecast = new Forecast(ledger, settings, directory);
  // 0.2.0 does not report all the overrides that it ignores.
  const judged = instances.map((one) => (one.serving ? one : { id: one.id, caveats: caveatsOf(one, ledger.active) }));
  const caveats = gatherCaveats(judged);
  const isOwned = (path: string): boolean =>
    routeIn(path) !== undefined || directory.find(path) !== undefined || instances.map(drainPath).includes(path);
  const labels = new Map(
    runtime.guards
      .of(...LIMIT_KINDS)
      .filter(({ settings }) => Object.keys(settings.perClient).length > 0)
      .flatMap((limit) =>
        limit.top().clients.map(({ client, label }) => [`${guardPath(limit)}.perClient.${client}`, label]),
      ),
  );
  return ledger.active.map((record) => {
    const isOrphan = fleet.redis !== 'down' && !isOwned(record.path);
    return {
      ...auditEntry(record),
      label: labels.get(record.path) ?? undefined,
      undoTo: forecast.without(record.path),
      caveats: isOrphan ? [orphanCaveat(record, instances)] : caveats.filter(({ id }) => id === record.id),
    };
  });
}

export async function audit({ ledger, fleet, runtime }: ControlParts): Promise<AuditResult> {
  await fleet.sync();
  const shared = (await fleet.ask((store) => store.audit())) ?? [];
  const all = [...ledger.history, ...shared.toReversed()].filter(({ path }) => path !== EVERY_PATH);
  const once = new Map(all.map((entry) => [`${entry.id} ${entry.action} ${entry.at}`, entry]));
  const entries = [...once.values()].sort((a, b) => a.at - b.at).reverse();
  return {
    redis: fleet.redis,
    entries: entries.slice(0, MAX_AUDIT_ENTRIES).map((entry) => {
      return {
        ...auditEntry(masked(entry, runtime.guards)),
        forMs: entry.action === 'set' ? entry.expiresAt - entry.at : null,
      };
    }),
  };
}

export async function change(parts: ControlParts, request: ChangeRequest, author: Author): Promise<ChangeResult> {
  const { service, ledger, settings, fleet } = parts;
  await fleet.sync();
  if (request.command === 'limit' && request.client) checkClient(parts.runtime, request.name, request.client);
  for (const path of request.command === 'set' ? Object.keys(request.settings) : []) {
    const [, guard = '', client] = /^(.+?)\.perClient\.(.+)$/s.exec(path) ?? [];
    if (client !== undefined) checkClient(parts.runtime, guard, client);
  }
  const reports = await reportsFor(parts, request);
  const runner = new CommandRunner(ledger, settings, reports, { ...author, forMs: request.forMs });
  const { records, changes } = withDoubt(fleet, () => runner.run(request));
  const named = records.filter(({ action, path }) => action === 'set' && NAMES_OF_OTHERS.test(path));
  const [{ reach, caveats }, unseen] = await Promise.all([
    confirm(fleet, records),
    named.length === 0 ? [] : gatherDetails(fleet).then(({ reports }) => unseenIn(named, reports)),
  ]);

  // Every instance that confirmed has by now shared any change of its own.
  await fleet.sync();
  const winners = records.flatMap((record) => ledger.winnerOver(record) ?? []).map(auditEntry);
  const losses = winners.map(({ who, path, action, value }) => {
    return `${who} ${action === 'set' ? `set ${path} to ${showValue(value)}` : `undid ${path}`} at the same time, and that change won.`;
  });
  const isLost = winners.length > 0 && winners.length === records.length;
  const directory = new Directory(reports);
  const changed = new Set(records.flatMap(({ action, path }) => (action === 'set' && directory.find(path)) || []));
  const bypasses = [...changed].map((guard) => describeBypass(guardPath(guard), reports));
  const summary = sentences(...losses, isLost ? 'Yours does not apply.' : reach.summary, ...unseen, ...bypasses);
  return {
    service,
    changes: changes.map((one) => ({
      ...one,
      lostTo: winners.find(({ path }) => path === one.path),
      caveats: caveats.filter(({ id }) => id === one.id),
    })),
    unseen,
    reach: { ...reach, summary, ...(isLost && { applied: [] }) },
  };
}

/** Those that hold the names which the command must be checked against. */
async function reportsFor({ fleet, ledger }: ControlParts, request: ChangeRequest): Promise<readonly InstanceReport[]> {
  if (request.command === 'route' || request.command === 'drain') return (await survey(fleet)).instances;
  const samples = await sampleReports(fleet);
  const mayNameInstance =
    request.command === 'undo' && request.id !== undefined && ledger.active.some(({ path }) => isSwitch(path));
  if (mayNameInstance) return [...samples, ...(await fleet.reportsOf(await fleet.others())).values()];
  const isOfEndpoint = request.command === 'breaker' && request.endpoint !== undefined && request.mode !== 'auto';
  return isOfEndpoint ? [...samples, ...(await gatherDetails(fleet)).reports] : samples;
}

/** A label or a mistyped address would be taken for a key, and the change reported as applied though it touched nobody. */
export function checkClient({ guards }: Runtime, name: string, text: string): void {
  const mistake = mistakeInClient(text);
  if (mistake !== undefined) throw new ConfigError(mistake);
  const limits = guards.of(...LIMIT_KINDS).filter((guard) => guard.name === name || guardPath(guard) === name);
  const clients = limits.flatMap((limit) => limit.top().clients);
  const labelled = clients.filter(({ label }) => label === text).map(({ client }) => client);
  // A caller may choose its own label, and must not be able to shield an address or handle with it.
  const isHandle = isAddressOrSubnet(text) || handleOf(text) === text;
  if (labelled.length === 0 || isHandle || clients.some(({ client }) => client === handleOf(text))) return;
  throw new ConfigError(`That is a label. Give the client's ID from top: ${labelled.join(' or ')}.`);
}

/** Without Redis, an error such as an unknown name may not be true of other instances. This adds that to the message. */
export function withDoubt<T>(fleet: Fleet, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ConfigError) || fleet.redis !== 'down') throw error;
    throw new ConfigError(`${error.message} Redis is unavailable, so other instances may differ.`);
  }
}
