import { ConfigError, type DependencyReport, type InstanceReport, type TunableKind } from '@muruna/core';
import { KINDS, TUNABLE_KINDS } from '../kinds/kinds.ts';
import { schemasAt } from '../settings/check.ts';
import { suggestion } from '../settings/nearest.ts';
import { type GuardName, guardPath, keysWithin, ownerOf } from '../settings/paths.ts';
import { overrideSchema } from '../settings/schema.ts';

export interface Listed extends GuardName {
  readonly settings: object;
  readonly allowsFaults: boolean;
  /** Those that some instance is known to have called lately. */
  readonly endpoints: readonly string[];
  readonly replicas: readonly string[];
  readonly isAnyOrigin: boolean;
  /** Its guarded calls have no timeout, whatever `settings` says. */
  readonly lacksTimeout: boolean;
}

function guardsOf(instance: InstanceReport): Listed[] {
  return TUNABLE_KINDS.flatMap((listed) => {
    // An instance of another release may lack the list. In one that several kinds share, each report has its own kind.
    const reports: (Partial<DependencyReport> & GuardName)[] = Reflect.get(instance, KINDS[listed].list) ?? [];
    return reports.map(({ kind = listed, name, settings = {}, endpoints = [], replicas = [], ...rest }) => {
      const { allowsFaults } = instance;
      const origins = { replicas: replicas.map(({ replica }) => replica), isAnyOrigin: 'isAnyOrigin' in rest };
      const called = [...(instance.called?.[guardPath({ kind, name })] ?? []), ...endpoints.map((one) => one.endpoint)];
      return {
        kind,
        name,
        settings,
        allowsFaults,
        ...origins,
        endpoints: called,
        lacksTimeout: 'lacksTimeout' in rest,
      };
    });
  });
}

/** Every guard that some instance has. A worker's feature can be switched through a web instance that lacks it. */
export class Directory {
  readonly #guards: Listed[];

  constructor(reports: readonly InstanceReport[]) {
    const byPath = new Map<string, Listed>();
    for (const guard of reports.flatMap(guardsOf)) {
      const first = byPath.get(guardPath(guard)) ?? guard;
      const both = (list: 'endpoints' | 'replicas'): string[] => [...new Set([...first[list], ...guard[list]])];
      byPath.set(guardPath(guard), { ...first, endpoints: both('endpoints'), replicas: both('replicas') });
    }
    this.#guards = [...byPath.values()];
  }

  named(kinds: readonly TunableKind[], name: string): Listed {
    const candidates = this.#guards.filter(({ kind }) => kinds.includes(kind));
    const matches = candidates.filter((guard) => guard.name === name || guardPath(guard) === name);
    if (matches.length === 1) return matches[0] as Listed;
    if (matches.length > 1)
      throw new ConfigError(`"${name}" is ambiguous. Say ${matches.map(guardPath).join(' or ')}.`);
    const names = candidates.map((guard) => guard.name);
    throw new ConfigError(`There is no ${kinds.join(' or ')} called "${name}". ${suggestion(name, names)}`);
  }

  /** Undefined for a guard that no instance has. */
  find(path: string): Listed | undefined {
    return ownerOf(path, this.#guards);
  }

  hasSetting(path: string): boolean {
    const guard = this.find(path);
    return guard !== undefined && schemasAt(overrideSchema(guard.kind), keysWithin(guard, path)).length > 0;
  }

  ownerOf(path: string): Listed {
    const owner = this.find(path);
    if (owner !== undefined) return owner;
    const paths = this.#guards.map(guardPath);
    if (paths.includes(path))
      throw new ConfigError(`${path} needs a setting after it, as in clients.shipping.timeoutMs.`);
    const start = path.split('.', 2).join('.');
    throw new ConfigError(`There is nothing called ${start}. ${suggestion(start, paths)}`);
  }
}
