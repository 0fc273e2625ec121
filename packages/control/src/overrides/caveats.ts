import {
  type AuditEntry,
  type Caveat,
  commonQuota,
  type FleetCaveat,
  type InstanceReport,
  type LimitSettings,
} from '@muruna/core';
import { isGroup } from '../settings/check.ts';
import { keysWithin, valueAt, withSafeNames } from '../settings/paths.ts';
import { Directory, type Listed } from './directory.ts';

/** Compares each override with the settings that an instance's guards really have. */
export function caveatsOf(report: InstanceReport, overrides: readonly AuditEntry[]): Caveat[] {
  const directory = new Directory([report]);
  return overrides.flatMap((override) => {
    const guard = directory.find(override.path);
    return (guard && caveatOf(guard, override)) ?? [];
  });
}

/** Joins the caveats that instances have in common. */
export function gatherCaveats(instances: readonly Pick<InstanceReport, 'id' | 'caveats'>[]): FleetCaveat[] {
  const gathered = new Map<string, Caveat & { instances: string[] }>();
  for (const { id, caveats = [] } of instances) {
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
        : 'it does not fit the other settings or overrides';
    return { id, kind: 'ignored', inForce, note: `${path} is ignored: ${why}.` };
  }
  if (keys[0] === 'perClient' && valueAt(guard.settings, ['mode']) === 'observe')
    return { id, kind: 'ignored', inForce, note: `${path} refuses nothing while the limit's mode is observe.` };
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
