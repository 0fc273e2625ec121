import { ConfigError } from '@muruna/core';

/** `user` is what asked for the name, and `option` is where the module declares such names. */
export function named<T>(declared: ReadonlyMap<string, T>, name: string, user: string, option: string): T {
  const found = declared.get(name);
  if (found !== undefined) return found;
  const names = [...declared.keys()].join(', ') || 'none';
  throw new ConfigError(`${user} names "${name}", which is not in MurunaModule's ${option}. It has: ${names}.`);
}
