import { type AuditEntry, type Guards, keyDigest } from '@muruna/core';
import { isGroup } from '../settings/check.ts';
import { ownerOf } from '../settings/paths.ts';

const ENDPOINT_MODES = /^(.+?\.endpointModes)(?:\.(.+))?$/s;

/** For logs, events and the audit trail. An inferred endpoint or a policy's key can hold a user's data, so it becomes a digest. */
export function masked<Entry extends AuditEntry>(entry: Entry, guards: Guards): Entry {
  const [, setting, endpoint] = ENDPOINT_MODES.exec(entry.path) ?? [];
  if (setting === undefined) return entry;
  const known = ownerOf(entry.path, guards.of('client', 'policy'))?.endpointNames() ?? [];
  const shown = (name: string): string =>
    known.some((one) => one.isNamed && one.endpoint === name) ? name : `key:${keyDigest(name)}`;
  if (endpoint !== undefined) return { ...entry, path: `${setting}.${shown(endpoint)}` };
  const within = (modes: unknown): unknown =>
    isGroup(modes) ? Object.fromEntries(Object.entries(modes).map(([name, mode]) => [shown(name), mode])) : modes;
  return { ...entry, value: within(entry.value), previous: within(entry.previous) };
}
