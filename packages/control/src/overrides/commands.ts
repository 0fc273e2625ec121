import {
  type Change,
  type Command,
  ConfigError,
  type InstanceReport,
  type OverrideRecord,
  type TunableKind,
} from '@muruna/core';
import { checkSettings } from '../settings/check.ts';
import { coerceText } from '../settings/coerce.ts';
import type { Assignment, LiveSettings } from '../settings/live-settings.ts';
import { suggestion } from '../settings/nearest.ts';
import { guardPath, keysWithin, layerOf, valueAt } from '../settings/paths.ts';
import { overrideSchema } from '../settings/schema.ts';
import { Directory } from './directory.ts';
import { faultLifetime } from './faults.ts';
import { Forecast } from './forecast.ts';
import type { Author, Ledger } from './ledger.ts';

const DEPENDENCIES: TunableKind[] = ['client', 'policy'];
const DEFAULT_FOR_MS = 3_600_000;

export interface Order extends Author {
  readonly forMs: number | undefined;
}

export interface Outcome {
  readonly records: OverrideRecord[];
  readonly changes: Change[];
}

/** Carries out one operator's command. It changes everything that was asked, or throws and changes nothing. */
export class CommandRunner {
  readonly #ledger: Ledger;
  readonly #settings: LiveSettings;
  readonly #directory: Directory;
  readonly #forecast: Forecast;
  readonly #order: Order;

  constructor(ledger: Ledger, settings: LiveSettings, reports: readonly InstanceReport[], order: Order) {
    this.#ledger = ledger;
    this.#settings = settings;
    this.#directory = new Directory(reports);
    this.#forecast = new Forecast(ledger, settings, this.#directory);
    this.#order = order;
  }

  run(command: Command): Outcome {
    const pathOf = (kinds: TunableKind[], name: string, setting: string): string =>
      `${guardPath(this.#directory.named(kinds, name))}.${setting}`;
    switch (command.command) {
      case 'set':
        return this.#set(Object.entries(command.settings).map(([path, value]) => ({ path, value })));
      case 'limit':
        return this.#set([{ path: pathOf(['limit'], command.name, 'limit'), value: command.limit }]);
      case 'breaker': {
        const { name, endpoint } = command;
        const path = pathOf(DEPENDENCIES, name, endpoint === undefined ? 'breakerMode' : `endpointModes.${endpoint}`);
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
      case 'undo':
        return this.#undo(command.all ? this.#ledger.active : [this.#findOverride(command.id)]);
    }
  }

  #set(given: readonly Assignment[]): Outcome {
    const assignments = given.map((assignment) => this.#check(assignment));
    const paths = assignments.map(({ path }) => path);
    this.#forecast.check(assignments);
    const overrides = assignments.map(({ path, value }) => ({ path, value, previous: this.#forecast.current(path) }));
    const { forMs, ...author } = this.#order;
    const faulted = paths.filter((path) => path.endsWith('.fault')).map((path) => this.#directory.ownerOf(path));
    const allowsFaults = faulted.every((guard) => guard.allowsFaults);
    const lifetimeMs = faulted.length === 0 ? (forMs ?? DEFAULT_FOR_MS) : faultLifetime(allowsFaults, forMs);

    const records = this.#ledger.set(overrides, lifetimeMs, author);
    const changes = records.map(({ id, path, previous, value, expiresAt }): Change => {
      return { id, action: 'set', path, from: previous, to: value, expiresAt };
    });
    return { records, changes };
  }

  #undo(overrides: readonly OverrideRecord[]): Outcome {
    const { who, reason } = this.#order;
    const paths = overrides.map(({ path }) => path);
    const changes = overrides.map(({ id, path, value }): Change => {
      return { id, action: 'undo', path, from: value, to: this.#forecast.without(path, paths), expiresAt: null };
    });
    const records = this.#ledger.undo(overrides, { who, reason });
    return { records, changes };
  }

  /** Undoes the override if that gives `normal`, so that nothing is left to expire. Otherwise overrides it to `normal`. */
  #restore(path: string, normal: unknown): Outcome {
    if ((this.#forecast.without(path) ?? normal) !== normal) return this.#set([{ path, value: normal }]);
    return this.#undo(this.#ledger.active.filter((record) => record.path === path));
  }

  /** Undoes `retries off` if that is active. Otherwise switches a client's retries on. */
  #resumeRetries(path: string): Outcome {
    const off = this.#ledger.active.filter((record) => record.path === path && record.value === false);
    if (off.length > 0 || this.#forecast.current(path)) return this.#undo(off);
    if (this.#directory.ownerOf(path).kind === 'policy') {
      throw new ConfigError(
        `It is not set to retry, so its work may be unsafe to repeat. If it is safe, set ${path}=true.`,
      );
    }
    return this.#set([{ path, value: true }]);
  }

  /** A mistyped endpoint would be reported as forced, and change nothing. */
  #checkEndpoint(path: string, endpoint: string): void {
    const guard = this.#directory.ownerOf(path);
    const known = [...new Set([...guard.endpoints, ...this.#settings.endpointsOf(guard)])];
    if (known.includes(endpoint) || this.#forecast.current(path) !== null) return;
    throw new ConfigError(
      `${guard.name} has not called "${endpoint}" lately. ${suggestion(endpoint, known)} To force it all the same, set ${path}.`,
    );
  }

  #check({ path, value }: Assignment): Assignment {
    const guard = this.#directory.ownerOf(path);
    const keys = keysWithin(guard, path);
    if (keys[0] === 'fault' && keys.length > 1)
      throw new ConfigError('A fault is set whole, as the fault command does.');
    const layer = layerOf(keys, value);
    coerceText(overrideSchema(guard.kind), layer);
    checkSettings(guardPath(guard), overrideSchema(guard.kind), layer);
    return { path, value: valueAt(layer, keys) };
  }

  #findOverride(id: string | undefined): OverrideRecord {
    const { active } = this.#ledger;
    const override = id === undefined ? active.at(-1) : active.find((record) => record.id === id || record.path === id);
    if (override !== undefined) return override;
    if (active.length === 0) throw new ConfigError('No override is active.');
    const list = active.map((record) => `${record.id} (${record.path})`).join(', ');
    throw new ConfigError(`No active override has that ID. Active: ${list}.`);
  }
}
