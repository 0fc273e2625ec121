import {
  type Change,
  type Command,
  ConfigError,
  handleOf,
  type InstanceReport,
  isHttpUrl,
  type OverrideRecord,
  originOf,
  type TunableKind,
} from '@muruna/core';
import { LIMIT_KINDS } from '../kinds/kinds.ts';
import { checkSettings } from '../settings/check.ts';
import { coerceText } from '../settings/coerce.ts';
import type { Assignment, LiveSettings } from '../settings/live-settings.ts';
import { suggestion } from '../settings/nearest.ts';
import { guardPath, keysWithin, layerOf, valueAt, withSafeNames } from '../settings/paths.ts';
import { overrideSchema } from '../settings/schema.ts';
import { drainPath, routeIn, routeOffPath } from '../verdict/switches.ts';
import { Directory } from './directory.ts';
import { faultLifetime } from './faults.ts';
import { Forecast } from './forecast.ts';
import { type Author, auditEntry, EVERY_PATH, type Ledger } from './ledger.ts';
import { isCalled, isMeant, pathToDrain, routeToSwitchOff, spellRoute } from './switches.ts';

const DEPENDENCIES: TunableKind[] = ['client', 'policy'];
const DEFAULT_FOR_MS = 3_600_000;

export interface Order extends Author {
  readonly forMs: number | undefined;
}

export interface Outcome {
  readonly records: OverrideRecord[];
  readonly changes: Omit<Change, 'caveats'>[];
}

/** Carries out one operator's command. It changes everything that was asked, or throws and changes nothing. */
export class CommandRunner {
  readonly #ledger: Ledger;
  readonly #directory: Directory;
  readonly #forecast: Forecast;
  readonly #order: Order;
  readonly #reports: readonly InstanceReport[];

  constructor(ledger: Ledger, settings: LiveSettings, reports: readonly InstanceReport[], order: Order) {
    this.#ledger = ledger;
    this.#directory = new Directory(reports);
    this.#forecast = new Forecast(ledger, settings, this.#directory);
    this.#order = order;
    this.#reports = reports;
  }

  run(command: Command): Outcome {
    const pathOf = (kinds: readonly TunableKind[], name: string, setting: string): string =>
      `${guardPath(this.#directory.named(kinds, name))}.${setting}`;
    switch (command.command) {
      case 'set':
        return this.#set(Object.entries(command.settings).map(([path, value]) => ({ path, value })));
      case 'limit': {
        const { name, limit, client } = command;
        if (client === undefined) return this.#setLimit(guardPath(this.#directory.named(LIMIT_KINDS, name)), limit);
        return this.#set([{ path: pathOf(LIMIT_KINDS, name, `perClient.${handleOf(client)}`), value: limit }]);
      }
      case 'scale':
        return this.#set([{ path: pathOf(LIMIT_KINDS, command.name, 'scale'), value: command.scale }]);
      case 'breaker': {
        const { name, endpoint, replica } = command;
        if (endpoint !== undefined && replica !== undefined)
          throw new ConfigError('Give an endpoint or a replica, not both.');
        const path =
          replica === undefined
            ? pathOf(DEPENDENCIES, name, endpoint === undefined ? 'breakerMode' : `endpointModes.${endpoint}`)
            : this.#replicaPath(name, originOf(replica.trim()));
        if (command.mode === 'auto') return this.#restore(path, 'auto');
        if (endpoint !== undefined) this.#checkEndpoint(path, endpoint);
        return this.#set([{ path, value: command.mode === 'open' ? 'open' : 'closed' }]);
      }
      case 'feature': {
        const path = pathOf(['feature'], command.name, 'enabled');
        return command.enabled ? this.#restore(path, true) : this.#set([{ path, value: false }]);
      }
      case 'retries': {
        const path = pathOf(DEPENDENCIES, command.name, 'retry');
        return command.enabled ? this.#resumeRetries(path) : this.#set([{ path, value: false }]);
      }
      case 'fault': {
        const path = pathOf(DEPENDENCIES, command.name, 'fault');
        return command.fault ? this.#set([{ path, value: command.fault }]) : this.#restore(path, false);
      }
      case 'route': {
        const name = spellRoute(command.name);
        const off = this.#ledger.active.map(({ path }) => path).filter((path) => isMeant(name, routeIn(path)));
        if (command.enabled && off.length > 0) return this.#undo(off);
        const path = routeOffPath(routeToSwitchOff(name, this.#reports));
        return command.enabled ? this.#undo([path]) : this.#write([{ path, value: command.share ?? 1 }]);
      }
      case 'drain':
        return this.#write([{ path: pathToDrain(command.name, this.#reports, this.#ledger.active), value: true }]);
      case 'undo':
        return this.#undo(
          command.all ? [...this.#ledger.active.map(({ path }) => path), EVERY_PATH] : [this.#pathToUndo(command.id)],
        );
    }
  }

  #set(given: readonly Assignment[]): Outcome {
    const assignments = given.map((assignment) => this.#check(assignment));
    this.#forecast.check(assignments);
    return this.#write(assignments);
  }

  #write(assignments: readonly Assignment[]): Outcome {
    const paths = assignments.map(({ path }) => path);
    const overrides = assignments.map(({ path, value }) => ({ path, value, previous: this.#forecast.current(path) }));
    const { forMs, ...author } = this.#order;
    const faulted = paths.filter((path) => path.endsWith('.fault')).map((path) => this.#directory.ownerOf(path));
    const allowsFaults = faulted.every((guard) => guard.allowsFaults);
    const lifetimeMs = faulted.length === 0 ? (forMs ?? DEFAULT_FOR_MS) : faultLifetime(allowsFaults, forMs);

    const outlooks = paths.map((path) => {
      const replaced = this.#overrideOf(path);
      return { replaces: replaced ? auditEntry(replaced) : null, undoTo: this.#forecast.without(path, paths) };
    });
    const records = this.#ledger.set(overrides, lifetimeMs, author);
    const changes = records.map(({ id, path, previous, value, expiresAt }, index) => {
      const outlook = outlooks[index] as (typeof outlooks)[number];
      return { id, action: 'set' as const, path, from: previous, to: value, expiresAt, ...outlook };
    });
    return { records, changes };
  }

  /**
   * Where a function gives the limit, a number is a ceiling, so that it raises nobody's limit. The override that would distort
   * the number is undone: a fixed limit in place of that function, or else a scale.
   */
  #setLimit(guard: string, value: number): Outcome {
    const hasPlans = this.#forecast.without(`${guard}.limit`) === null;
    const set = this.#set([{ path: `${guard}.${hasPlans ? 'ceiling' : 'limit'}`, value }]);
    const rival = `${guard}.${hasPlans ? 'limit' : 'scale'}`;
    if (this.#overrideOf(rival) === undefined) return set;
    const undone = this.#undo([rival]);
    return { records: [...set.records, ...undone.records], changes: [...set.changes, ...undone.changes] };
  }

  /** A path with no override here is undone too, because an instance that is out of touch may have one. */
  #undo(paths: readonly string[]): Outcome {
    const { who, reason } = this.#order;
    const ended = paths.flatMap((path) => this.#overrideOf(path) ?? []).map(auditEntry);
    const changes = ended.map((replaces) => {
      const { id, path, value: from } = replaces;
      const to = this.#forecast.without(path, paths);
      return { id, action: 'undo' as const, path, from, to, expiresAt: null, replaces, undoTo: to };
    });
    return { records: this.#ledger.undo(paths, { who, reason }), changes };
  }

  /** Undoes the override if that gives `normal`, so that nothing is left to expire. Otherwise overrides it to `normal`. */
  #restore(path: string, normal: unknown): Outcome {
    // An endpoint that nothing names has no mode, which means auto.
    return (this.#forecast.without(path) ?? normal) === normal
      ? this.#undo([path])
      : this.#set([{ path, value: normal }]);
  }

  /** Undoes `retries off` if that is active. Otherwise switches a client's retries on. */
  #resumeRetries(path: string): Outcome {
    const override = this.#overrideOf(path);
    if (override?.value) return { records: this.#ledger.reaffirm(override), changes: [] };
    if (override !== undefined || this.#forecast.current(path)) return this.#undo([path]);
    if (this.#directory.ownerOf(path).kind === 'policy') {
      throw new ConfigError(
        `It is not set to retry, so its work may be unsafe to repeat. If it is safe, set ${path}=true.`,
      );
    }
    return this.#set([{ path, value: true }]);
  }

  /** A forced replica may have left DNS since, and its override must still be undoable. */
  #replicaPath(name: string, origin: string): string {
    const guard = this.#directory.named(DEPENDENCIES, name);
    const { replicas, isAnyOrigin } = guard;
    const path = `${guardPath(guard)}.replicaModes.${origin}`;
    if (replicas.includes(origin) || (isAnyOrigin && isHttpUrl(origin)) || this.#overrideOf(path)) return path;
    if (isAnyOrigin) throw new ConfigError('Give the origin as a URL, such as https://example.com.');
    if (replicas.length === 0) throw new ConfigError(`${guard.name} has no replicas. Force its whole breaker instead.`);
    throw new ConfigError(`That is not a replica of ${guard.name}. Give one of: ${replicas.join(', ')}.`);
  }

  /** A mistyped endpoint would be reported as forced, and change nothing. */
  #checkEndpoint(path: string, endpoint: string): void {
    const guard = this.#directory.ownerOf(path);
    const known = guard.endpoints;
    if (known.includes(endpoint) || this.#forecast.current(path) !== null) return;
    throw new ConfigError(
      `${guard.name} has not called "${endpoint}" lately. ${suggestion(endpoint, known)} To force it anyway, set ${path}.`,
    );
  }

  #check(given: Assignment): Assignment {
    const guard = this.#directory.ownerOf(given.path);
    const { path, value } = withSafeNames(guard, given.path, given.value);
    const keys = keysWithin(guard, path);
    if (keys[0] === 'fault' && keys.length > 1)
      throw new ConfigError('A fault is set whole, as the fault command does.');
    const layer = layerOf(keys, value);
    coerceText(overrideSchema(guard.kind), layer);
    checkSettings(guardPath(guard), overrideSchema(guard.kind), layer);
    return { path, value: valueAt(layer, keys) };
  }

  #overrideOf(path: string): OverrideRecord | undefined {
    return this.#ledger.active.find((record) => record.path === path);
  }

  #pathToUndo(given: string | undefined): string {
    const guard = given === undefined ? undefined : this.#directory.find(given);
    const id = guard === undefined ? given : withSafeNames(guard, given as string).path;
    const { active } = this.#ledger;
    // An earlier release stored an address as it was typed.
    const isNamed = (record: OverrideRecord): boolean => record.id === id || [id, given].includes(record.path);
    const override = id === undefined ? active.at(-1) : active.find(isNamed);
    if (override !== undefined) return override.path;
    const drains = this.#reports.filter((report) => given && isCalled(given, report)).map(drainPath);
    const drain = active.find(({ path }) => drains.includes(path) || path === `instances.${given}.drained`);
    if (drain !== undefined) return drain.path;
    // The limit command may have set a ceiling instead.
    const ceiling = guard && id === `${guardPath(guard)}.limit` && this.#overrideOf(`${guardPath(guard)}.ceiling`);
    if (ceiling) return ceiling.path;
    if (id !== undefined && this.#directory.hasSetting(id)) return id;
    if (active.length === 0) throw new ConfigError('No override is active.');
    const list = active.map((record) => `${record.id} (${record.path})`).join(', ');
    throw new ConfigError(`No active override has that ID. Active: ${list}.`);
  }
}
