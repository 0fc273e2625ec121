import { ConfigError } from '@muruna/core';
import { type Assignment, ConflictError, type LiveSettings } from '../settings/live-settings.ts';
import { guardPath, keysWithin, layerOf, valueAt } from '../settings/paths.ts';
import { type Layer, resolveSettings } from '../settings/schema.ts';
import { isSwitch } from '../verdict/switches.ts';
import type { Directory, Listed } from './directory.ts';
import type { Ledger } from './ledger.ts';

/** A client's guarded calls get these only once someone sets them. */
const TIME_LIMIT = /\.(?:timeoutMs|deadlineMs)$/;

/** What a change would do to a setting, whether its guard is in this process or known only from a report. */
export class Forecast {
  readonly #ledger: Ledger;
  readonly #settings: LiveSettings;
  readonly #directory: Directory;

  constructor(ledger: Ledger, settings: LiveSettings, directory: Directory) {
    this.#ledger = ledger;
    this.#settings = settings;
    this.#directory = directory;
  }

  /** Null if it is unset, or a function gives it. */
  current(path: string): unknown {
    if (isSwitch(path)) return this.#ledger.active.find((record) => record.path === path)?.value ?? false;
    const guard = this.#directory.ownerOf(path);
    if (guard.lacksTimeout && TIME_LIMIT.test(path)) return null;
    return valueAt(guard.settings, keysWithin(guard, path)) ?? null;
  }

  /** The setting's value once these paths' overrides are undone. Never throws, because an undo must always work. */
  without(path: string, undone: readonly string[] = [path]): unknown {
    if (isSwitch(path)) return false;
    try {
      const guard = this.#directory.ownerOf(path);
      const settings = this.#settings.preview(guard, this.#neighboursOf(guard, path, undone));
      const isOverridden = this.#ledger.active.some((record) => record.path === path);
      const before = isOverridden ? (this.#ledger.valueBeneath(path) ?? null) : this.current(path);
      if (settings === undefined || (before === null && TIME_LIMIT.test(path))) return before;
      return valueAt(settings, keysWithin(guard, path)) ?? null;
    } catch {
      // Its guard is gone from the code, or what is left conflicts.
      return null;
    }
  }

  /** Throws unless every one of these would take effect. */
  check(assignments: readonly Assignment[]): void {
    const paths = assignments.map(({ path }) => path);
    for (const { path, value } of assignments) {
      const guard = this.#directory.ownerOf(path);
      const own = assignments.filter((other) => this.#directory.ownerOf(other.path) === guard);
      const all = [...this.#neighboursOf(guard, path, paths), ...own];
      if (this.#settings.preview(guard, all) === undefined) checkAgainstReport(guard, own);

      const group = groupPath(guard, path);
      const switches = group.endsWith('.hedge') ? [group, `${guardPath(guard)}.retry`] : [group];
      const standing = [...this.#ledger.active.filter((record) => !paths.includes(record.path)), ...own];
      const off = standing.find((other) => other.value === false && switches.includes(other.path));
      if (off !== undefined && off.path !== path && !(path === group && value === false)) {
        throw new ConfigError(`${path} would do nothing while ${off.path} is overridden to false. Undo that first.`);
      }
    }
  }

  /** Only overrides in the same group can conflict, so one that is broken elsewhere never blocks a change. */
  #neighboursOf(guard: Listed, path: string, except: readonly string[]): Assignment[] {
    const start = `${groupPath(guard, path)}.`;
    return this.#ledger.active.filter((record) => `${record.path}.`.startsWith(start) && !except.includes(record.path));
  }
}

/** Such as `clients.shipping.retry`, for that path and every one within it. */
function groupPath(guard: Listed, path: string): string {
  return `${guardPath(guard)}.${keysWithin(guard, path)[0]}`;
}

function checkAgainstReport(guard: Listed, assignments: readonly Assignment[]): void {
  const layers = assignments.map(({ path, value }) => layerOf(keysWithin(guard, path), value));
  try {
    // A report leaves out a limit that a function gives.
    resolveSettings(guard.kind, [{ limit: 1 }, guard.settings as Layer, ...layers]);
  } catch (error) {
    throw new ConflictError(guard, (error as Error).message);
  }
}
