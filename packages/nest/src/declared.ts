import { ConfigError } from '@muruna/core';

/** What one of the module's lists declares, by name. */
export class Declared<T> {
  readonly #option: string;
  readonly #byName = new Map<string, T>();
  readonly #unused = new Set<string>();

  constructor(option: string) {
    this.#option = option;
  }

  add(name: string, value: T): void {
    this.#byName.set(name, value);
    this.#unused.add(name);
  }

  /** `user` says, in the error, what asked for the name. */
  use(name: string, user: string): T {
    this.#unused.delete(name);
    const found = this.#byName.get(name);
    if (found !== undefined) return found;
    const names = [...this.#byName.keys()].join(', ') || 'none';
    throw new ConfigError(`${user} names "${name}", which is not in MurunaModule's ${this.#option}. It has: ${names}.`);
  }

  warnings(): string[] {
    return [...this.#unused].map((name) => `MurunaModule: "${name}" in ${this.#option} applies to no route.`);
  }
}
