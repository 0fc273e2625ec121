import {
  digestIn,
  type LimitGuard,
  MAX_AUDIT_ENTRIES,
  type OverrideRecord,
  type Runtime,
  StoreUnavailableError,
  systemClock,
} from '@muruna/core';
import { guardPath } from '../settings/paths.ts';

/** `client` is an address, a key or a handle. */
export function clearCount(limit: LimitGuard, client: string): Promise<void> {
  const digest = digestIn(client);
  return digest === undefined ? limit.clear(client) : limit.clearDigest(digest);
}

/** Clears, once each, the counts that were cleared through another instance or while Redis was down. */
export class Clears {
  readonly #runtime: Runtime;
  readonly #sharedNow: () => number;
  readonly #startedAt = systemClock.now();
  readonly #doneIds = new Set<string>();
  #latest: readonly OverrideRecord[] = [];

  constructor(runtime: Runtime, sharedNow: () => number) {
    this.#runtime = runtime;
    this.#sharedNow = sharedNow;
  }

  markDone({ id }: OverrideRecord): void {
    this.#doneIds.add(id);
    if (this.#doneIds.size > MAX_AUDIT_ENTRIES) this.#doneIds.delete(this.#doneIds.values().next().value as string);
  }

  /** Takes the clears among the shared records, but none from before this instance started. */
  add(records: readonly OverrideRecord[]): void {
    const since = this.#sharedNow() - (systemClock.now() - this.#startedAt);
    this.#latest = records.filter(({ action, stamp }) => action === 'clear' && stamp >= since);
  }

  /** A clear that Redis did not take is tried again next time. */
  async carryOut(): Promise<void> {
    const due = this.#latest.filter(({ id }) => !this.#doneIds.has(id));
    await Promise.all(
      due.map(async (record) => {
        try {
          await this.#clear(record);
        } catch (error) {
          if (error instanceof StoreUnavailableError) return;
          this.#runtime.events.emit('warning', { message: `A count of ${record.path} was not cleared.`, error });
        }
        this.markDone(record);
      }),
    );
  }

  async #clear({ path, client = '' }: OverrideRecord): Promise<void> {
    const limit = this.#runtime.guards.of('limit').find((guard) => guardPath(guard) === path);
    if (limit !== undefined) await clearCount(limit, client);
  }
}
