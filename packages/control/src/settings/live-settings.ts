import { ConfigError, type GuardByKind, type Runtime, type SettingsByKind, type TunableKind } from '@muruna/core';
import type { Layer } from './merge.ts';
import { resolveSettings } from './resolve.ts';

/** Gives each named guard its settings. */
export class LiveSettings {
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Builds a guard from its options in code, which have passed the schema, and registers it under its name. */
  declare<Kind extends TunableKind, Built extends GuardByKind[Kind]>(
    kind: Kind,
    name: string,
    code: Layer,
    build: (settings: SettingsByKind[Kind]) => Built,
  ): Built {
    let settings: SettingsByKind[Kind];
    try {
      settings = resolveSettings(kind, [code]);
    } catch (error) {
      throw new ConfigError(`${kind} "${name}": ${(error as Error).message}`);
    }
    const guard = build(settings);
    this.#runtime.guards.add(guard);
    return guard;
  }
}
