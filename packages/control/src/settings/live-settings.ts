import {
  ConfigError,
  type GuardByKind,
  type Runtime,
  type SettingsByKind,
  type Tunable,
  type TunableKind,
} from '@muruna/core';
import { KINDS } from '../kinds/kinds.ts';
import { findProblems } from './check.ts';
import { inOrderOfApplication, withoutConflicts } from './override-layers.ts';
import { type GuardName, guardPath, keysWithin, layerOf, ownerOf } from './paths.ts';
import { type Layer, overrideSchema, resolveSettings } from './schema.ts';

export interface Assignment {
  /** Such as `limits.api.limit`. */
  readonly path: string;
  readonly value: unknown;
}

/** A policy file's settings, by `guardPath`. */
export type FileLayers = ReadonlyMap<string, Layer>;

interface Declared extends GuardName {
  readonly code: Layer;
}

/** Settings that each pass the schema, but make no sense together. */
export class ConflictError extends ConfigError {
  readonly guard: GuardName;

  constructor(guard: GuardName, cause: string) {
    super(`${guard.kind} "${guard.name}": ${cause}`);
    this.guard = { kind: guard.kind, name: guard.name };
  }
}

/** Keeps each named guard's settings up to date. Later wins: defaults, code, policy file, overrides. */
export class LiveSettings {
  readonly allowsFaults: boolean;
  readonly #runtime: Runtime;
  readonly #declared: (Declared & { readonly guard: Tunable<TunableKind> })[] = [];
  /** By path. */
  readonly #local = new Map<string, Assignment>();
  #file: FileLayers = new Map();
  #overrides: readonly Assignment[] = [];

  constructor(runtime: Runtime, allowsFaults: boolean = false) {
    this.#runtime = runtime;
    this.allowsFaults = allowsFaults;
  }

  get names(): readonly GuardName[] {
    return this.#declared;
  }

  /** The path of the first client whose `baseUrl` has this host. */
  clientAt(host: string): string | undefined {
    const client = this.#declared.find(({ code }) =>
      [code.baseUrl ?? []].flat().some((url) => URL.parse(String(url))?.host === host),
    );
    return client && guardPath(client);
  }

  /** Builds a guard from its options in code, which have passed the schema, and registers it under its name. */
  declare<Kind extends TunableKind, Built extends GuardByKind[Kind]>(
    kind: Kind,
    name: string,
    code: Layer,
    build: (settings: SettingsByKind[Kind]) => Built,
  ): Built {
    const declared = { kind, name, code };
    const guard = build(this.#resolve(declared, this.#file, []) as SettingsByKind[Kind]);
    this.#runtime.guards.add(guard);
    this.#declared.push({ ...declared, guard: guard as Tunable<TunableKind> });
    this.#tellSources(declared, guard as Tunable<TunableKind>, []);
    if (this.#overrides.length > 0) this.#refresh();
    return guard;
  }

  /** Applies all of a file, or throws a `ConflictError` and applies none. */
  setFile(file: FileLayers): void {
    for (const declared of this.#declared) this.#resolve(declared, file, []);
    this.#file = file;
    this.#refresh();
  }

  /** Oldest first. */
  setOverrides(overrides: readonly Assignment[]): void {
    this.#overrides = overrides;
    this.#refresh();
  }

  /** Sets a value on this instance only. An override of the same path wins. Returns a function that removes it. */
  setLocal(assignment: Assignment): () => void {
    this.#local.set(assignment.path, assignment);
    this.#refresh();
    return () => {
      if (this.#local.get(assignment.path) !== assignment) return;
      this.#local.delete(assignment.path);
      this.#refresh();
    };
  }

  /** A guard's settings under these overrides, or undefined if it is not in this process. Throws a `ConflictError`. */
  preview({ kind, name }: GuardName, overrides: readonly Assignment[]): object | undefined {
    const declared = this.#declared.find((other) => other.kind === kind && other.name === name);
    return declared && this.#resolve(declared, this.#file, this.#layersFor(declared, overrides));
  }

  #refresh(): void {
    for (const declared of this.#declared) {
      const overrides = this.#fittingLayers(declared);
      const settings = this.#resolve(declared, this.#file, overrides);
      this.#tellSources(declared, declared.guard, overrides);
      if (JSON.stringify(settings) !== JSON.stringify(declared.guard.settings)) declared.guard.configure(settings);
    }
  }

  #tellSources(declared: Declared, guard: Tunable<TunableKind>, overrides: readonly Layer[]): void {
    if (guard.sources === undefined) return;
    guard.sources = { configured: [declared.code, this.#file.get(guardPath(declared)) ?? {}], overrides };
  }

  /** An override can stop making sense when another expires or the file changes. The rest still apply. */
  #fittingLayers(declared: Declared): Layer[] {
    const layers = this.#layersFor(declared, this.#overrides);
    const fitting = withoutConflicts(layers, (some) => {
      try {
        return Boolean(this.#resolve(declared, this.#file, some));
      } catch {
        return false;
      }
    });
    if (fitting.length < layers.length) {
      const message = `An override of ${guardPath(declared)} conflicts with its other settings, and is ignored.`;
      this.#runtime.events.emit('warning', { message });
    }
    return fitting;
  }

  /** Overrides come from other instances too, which may run other code, so each is checked again here. */
  #layersFor(declared: Declared, overrides: readonly Assignment[]): Layer[] {
    const start = `${guardPath(declared)}.`;
    const local = [...this.#local.values()].filter((own) => overrides.every(({ path }) => path !== own.path));
    return inOrderOfApplication(
      [...local, ...overrides]
        .filter(({ path }) => path.startsWith(start) && ownerOf(path, this.#declared) === declared)
        .map(({ path, value }) => layerOf(keysWithin(declared, path), value))
        .filter((layer) => this.allowsFaults || layer.fault === undefined)
        .filter((layer) => findProblems(overrideSchema(declared.kind), layer).length === 0),
    );
  }

  #resolve(declared: Declared, file: FileLayers, overrides: readonly Layer[]): SettingsByKind[TunableKind] {
    const fromFile = file.get(guardPath(declared));
    try {
      const { kind, code } = declared;
      const settings = resolveSettings(kind, [code, fromFile ?? {}, ...overrides]);
      const isOverridden = (setting: string): boolean => overrides.some((layer) => setting in layer);
      const configured = (): never => resolveSettings(kind, [code, fromFile ?? {}]) as never;
      return { ...settings, ...KINDS[kind].adjust?.(settings as never, configured(), isOverridden) };
    } catch (error) {
      throw new ConflictError(
        declared,
        (error as Error).message + (fromFile ? ' The policy file sets some of these.' : ''),
      );
    }
  }
}
