import { type AuditEntry, ConfigError, type InstanceReport } from '@muruna/core';
import { suggestion } from '../settings/nearest.ts';
import { drainPath, isProtectedRoute, othersServing } from '../verdict/switches.ts';

/** As reports spell it. A path alone will do if only one method has it. Throws unless it can be switched off. */
export function routeToSwitchOff(given: string, instances: readonly InstanceReport[]): string {
  const name = spellRoute(given);
  if (isProtectedRoute(name)) throw new ConfigError('A health or control route cannot be switched off.');
  const seen = instances.flatMap(({ routes = [] }) => routes);
  const routeOf = ({ route, operation }: (typeof seen)[number]): string =>
    operation === undefined ? route : route.slice(0, -operation.length - 1);
  const names = [...new Set(seen.map(routeOf).filter((route) => / [/*]/.test(route)))];
  const matches = names.filter((route) => isMeant(name, route));
  if (matches.length === 1) return matches[0] as string;
  if (matches.length > 1) throw new ConfigError(`"${name}" is ambiguous. Say "${matches.join('" or "')}".`);
  const owner = seen.find(({ route, operation }) => operation && [operation, route].includes(name));
  if (owner !== undefined) {
    throw new ConfigError(
      `${owner.operation} is an operation, and is not known until its handler runs. Only all of "${routeOf(owner)}" can be switched off.`,
    );
  }
  throw new ConfigError(`No instance has seen the route "${name}" lately. ${suggestion(name, names)}`);
}

export function spellRoute(given: string): string {
  return given.trim().replace(/^([a-z-]+)\s+(?=[/*])/i, (_all, method: string) => `${method.toUpperCase()} `);
}

export function isMeant(name: string, route: string | undefined): boolean {
  return name === route || name === route?.slice(route.indexOf(' ') + 1);
}

/** `name` is an ID, or how one starts: a host's name. */
export function isCalled(name: string, { id, serving }: InstanceReport): boolean {
  return `${id}-`.startsWith(`${name}-`) || serving?.name === name;
}

/** Throws unless another instance would still serve. */
export function pathToDrain(name: string, instances: readonly InstanceReport[], active: readonly AuditEntry[]): string {
  const matches = instances.filter((instance) => isCalled(name, instance));
  const idsOf = (some: readonly InstanceReport[]): string[] => some.map(({ id }) => id);
  const [first] = matches;
  if (first === undefined)
    throw new ConfigError(`No running instance is called "${name}". ${suggestion(name, idsOf(instances))}`);
  if (new Set(matches.map(drainPath)).size > 1)
    throw new ConfigError(`"${name}" is ambiguous. Say ${idsOf(matches).slice(0, 10).join(' or ')}.`);
  if (othersServing(first, instances, active).length === 0)
    throw new ConfigError(`${name} cannot be drained, because no other instance is known to be serving.`);
  return drainPath(first);
}
