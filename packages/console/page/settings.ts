import type { Fleet } from '@muruna/control/verdict';

function leaves(path: string, value: unknown): [string, unknown][] {
  if (typeof value !== 'object' || value === null) return [[path, value]];
  return [[path, value], ...Object.entries(value).flatMap(([key, inner]) => leaves(`${path}.${key}`, inner))];
}

/** Every setting and group of settings, by its path, with the value that the first instance has. */
export function settingsOf({ lists }: Fleet): Map<string, unknown> {
  const guards = Object.values(lists).flat();
  return new Map(guards.flatMap(({ path, first }) => leaves(path, first.settings).slice(1)));
}
