import {
  type AuditEntry,
  type Caveat,
  commonQuota,
  type FleetCaveat,
  type InstanceReport,
  type LimitSettings,
} from '@muruna/core';
import { isGroup } from '../settings/check.ts';
import { guardPath, keysWithin, namesIn, valueAt, withSafeNames } from '../settings/paths.ts';
import { drainPath, routeIn } from '../verdict/switches.ts';
import { Directory, type Listed } from './directory.ts';

/** Compares each override with the settings that an instance's guards really have. */
export function caveatsOf(report: InstanceReport, overrides: readonly AuditEntry[]): Caveat[] {
  const directory = new Directory([report]);
  return overrides.flatMap((override) => {
    const { id, path } = override;
    const guard = directory.find(path);
    const ignored = (why: string): Caveat => ({
      id,
      kind: 'ignored',
      inForce: null,
      note: `${path} is ignored: ${why}.`,
    });
    const isDrain = path === drainPath(report);
    if (report.serving === undefined && (isDrain || routeIn(path) !== undefined || (guard && isNew(guard, override))))
      return ignored('it needs Muruna 0.3.0 or later');
    if (isDrain && !report.serving?.isDrained) return ignored('no other instance is known to be serving');
    return (guard && caveatOf(guard, override)) ?? [];
  });
}

/** 0.2.0 has no replicas. It also keeps any subnet, but matches only the /56 that it counts IPv6 clients by. */
function isNew(guard: Listed, override: AuditEntry): boolean {
  const hasSubnet = namesIn(guard, 'perClient', override).some((client) => /\/(?!56$)/.test(client));
  return hasSubnet || namesIn(guard, 'replicaModes', override).length > 0;
}

/** Joins the caveats that instances have in common. */
export function gatherCaveats(instances: readonly Pick<InstanceReport, 'id' | 'caveats'>[]): FleetCaveat[] {
  const gathered = new Map<string, Caveat & { instances: string[] }>();
  for (const { id, caveats } of instances) {
    for (const caveat of caveats) {
      const key = caveat.id + caveat.note;
      if (!gathered.has(key)) gathered.set(key, { ...caveat, instances: [] });
      gathered.get(key)?.instances.push(id);
    }
  }
  return [...gathered.values()];
}

/** For an override whose guard no instance has. */
export function orphanCaveat({ id, path }: AuditEntry, instances: readonly InstanceReport[]): FleetCaveat {
  const note = `${path} is ignored: no running instance has it.`;
  return { id, kind: 'ignored', inForce: null, note, instances: instances.map((instance) => instance.id) };
}

function caveatOf(guard: Listed, { id, path, value }: AuditEntry): Caveat | undefined {
  const keys = keysWithin(guard, withSafeNames(guard, path).path);
  const inForce = valueAt(guard.settings, keys) ?? null;
  if (!holds(value, inForce)) {
    const why =
      keys[0] === 'fault' && !guard.allowsFaults
        ? 'faults are not allowed'
        : 'it conflicts with other settings or overrides';
    return { id, kind: 'ignored', inForce, note: `${path} is ignored: ${why}.` };
  }
  if (keys[0] === 'perClient' && valueAt(guard.settings, ['mode']) === 'observe')
    return {
      id,
      kind: 'ignored',
      inForce,
      note: `${path} refuses nothing while the limit's mode is observe. To enforce it for all clients, set ${guardPath(guard)}.mode=enforce.`,
    };
  const quota = keys[0] === 'limit' ? commonQuota(guard.settings as LimitSettings) : undefined;
  if (quota !== undefined && quota < Number(value))
    return { id, kind: 'capped', inForce: quota, note: `${path} is held to ${quota} by its scale or ceiling.` };
  const deadlineMs = valueAt(guard.settings, ['deadlineMs']);
  if (keys[0] !== 'timeoutMs' || typeof deadlineMs !== 'number' || deadlineMs >= Number(value)) return undefined;
  const note = `${path} is held to ${deadlineMs} by deadlineMs. Raise that too.`;
  return { id, kind: 'capped', inForce: deadlineMs, note };
}

/** `true` switches a group on with its defaults, and an object gives only some of a group's settings. */
function holds(given: unknown, inForce: unknown): boolean {
  if (typeof given === 'boolean') return given === Boolean(inForce);
  if (!isGroup(given)) return given === inForce;
  return isGroup(inForce) && Object.entries(given).every(([key, one]) => one === undefined || holds(one, inForce[key]));
}
