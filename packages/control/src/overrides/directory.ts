import { ConfigError, type InstanceReport, type TunableKind } from '@muruna/core';
import { suggestion } from '../settings/nearest.ts';
import { type GuardName, guardPath, ownerOf } from '../settings/paths.ts';

export interface Listed extends GuardName {
  readonly settings: object;
  readonly allowsFaults: boolean;
}

/** Every guard that some instance has. A worker's feature can be switched through a web instance that lacks it. */
export class Directory {
  readonly #guards: Listed[];

  constructor(reports: readonly InstanceReport[]) {
    const all = reports.flatMap(({ dependencies, limits, sheds, features, allowsFaults }) =>
      [
        ...dependencies,
        ...limits.map((limit) => ({ ...limit, kind: 'limit' as const })),
        ...sheds.map((shed) => ({ ...shed, kind: 'shed' as const })),
        ...features.map((feature) => ({ ...feature, kind: 'feature' as const })),
      ].map(({ kind, name, settings }) => ({ kind, name, settings, allowsFaults })),
    );
    // Reversed, so that the first instance's view is the one kept.
    this.#guards = [...new Map(all.toReversed().map((guard) => [guardPath(guard), guard])).values()].reverse();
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

  ownerOf(path: string): Listed {
    const owner = ownerOf(path, this.#guards);
    if (owner !== undefined) return owner;
    const paths = this.#guards.map(guardPath);
    if (paths.includes(path))
      throw new ConfigError(`${path} needs a setting after it, as in clients.shipping.timeoutMs.`);
    const start = path.split('.', 2).join('.');
    throw new ConfigError(`There is nothing called ${start}. ${suggestion(start, paths)}`);
  }
}
