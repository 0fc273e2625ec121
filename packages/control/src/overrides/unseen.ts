import { type AuditEntry, type InstanceReport, overlap } from '@muruna/core';
import { nearestName } from '../settings/nearest.ts';
import { guardPath, namesIn } from '../settings/paths.ts';
import { Directory } from './directory.ts';

/** Settings that take names which only the fleet can check. */
export const NAMES_OF_OTHERS: RegExp = /\.(?:perClient|endpointModes|replicaModes)\b/;

/**
 * A sentence for each client, endpoint or replica in these overrides that no detailed report has. They are not refused, because
 * one can be blocked before it is seen.
 */
export function unseenIn(overrides: readonly AuditEntry[], reports: readonly InstanceReport[]): string[] {
  const directory = new Directory(reports);
  return overrides.flatMap((override) => {
    const guard = directory.find(override.path);
    if (guard === undefined) return [];
    const unseen = (setting: string, seen: readonly string[], where: string): string[] =>
      namesIn(guard, setting, override)
        .filter((name) => !seen.some((other) => overlap(name, other)))
        .map((name) => {
          const nearest = nearestName(name, seen);
          return `"${name}" has not been seen among the ${where} of ${guard.name}.${nearest ? ` Did you mean ${nearest}?` : ''}`;
        });
    const clients = reports.flatMap(({ top }) => top?.[guardPath(guard)]?.clients.map(({ client }) => client) ?? []);
    return [
      ...unseen('perClient', clients, 'busiest clients'),
      ...unseen('endpointModes', guard.endpoints, 'calls'),
      ...(guard.isAnyOrigin ? [] : unseen('replicaModes', guard.replicas, 'replicas')),
    ];
  });
}
