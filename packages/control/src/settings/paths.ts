import type { TunableKind } from '@muruna/core';
import { KINDS, sectionOf } from '../kinds/kinds.ts';
import { isGroup } from './check.ts';
import type { Layer } from './schema.ts';

export interface GuardName {
  readonly kind: TunableKind;
  readonly name: string;
}

/** Such as `clients.shipping`. */
export function guardPath({ kind, name }: GuardName): string {
  return `${sectionOf(kind)}.${name}`;
}

/** A name may hold dots, so a path belongs to the longest name that it starts with. */
export function ownerOf<Named extends GuardName>(path: string, guards: readonly Named[]): Named | undefined {
  const owners = guards.filter((guard) => path.startsWith(`${guardPath(guard)}.`));
  return owners.sort((a, b) => b.name.length - a.name.length)[0];
}

/** The part of a path after its guard's name, such as `['retry', 'attempts']`. */
export function keysWithin(guard: GuardName, path: string): string[] {
  const [setting = '', ...rest] = path.slice(guardPath(guard).length + 1).split('.');
  // A name that a user chose may hold dots.
  const isByName = KINDS[guard.kind].settings?.[setting]?.values?.type === 'byName';
  return isByName && rest.length > 0 ? [setting, rest.join('.')] : [setting, ...rest];
}

/** The same setting and value, with each name in them that may be a secret replaced. */
export function withSafeNames(guard: GuardName, path: string, value?: unknown): { path: string; value: unknown } {
  const [setting = '', name] = keysWithin(guard, path);
  const values = KINDS[guard.kind].settings?.[setting]?.values;
  const safeName = values?.type === 'byName' ? values.safeName : undefined;
  if (safeName === undefined) return { path, value };
  if (name !== undefined) return { path: `${guardPath(guard)}.${setting}.${safeName(name)}`, value };
  if (!isGroup(value)) return { path, value };
  return { path, value: Object.fromEntries(Object.entries(value).map(([one, given]) => [safeName(one), given])) };
}

/** The names that an override gives to a setting such as `perClient`, in its path or in its value. */
export function namesIn(
  guard: GuardName,
  setting: string,
  { path, value }: { path: string; value: unknown },
): string[] {
  return Object.keys(Object(valueAt(layerOf(keysWithin(guard, path), value), [setting])));
}

export function layerOf(keys: readonly string[], value: unknown): Layer {
  return keys.reduceRight((inner, key) => ({ [key]: inner }), value) as Layer;
}

export function valueAt(tree: unknown, keys: readonly string[]): unknown {
  return keys.reduce((inner, key) => (isGroup(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), tree);
}
