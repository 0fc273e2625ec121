import { randomBytes } from 'node:crypto';
import {
  type AuditEntry,
  ConfigError,
  MAX_AUDIT_ENTRIES,
  type OverrideRecord,
  type Runtime,
  runInRequest,
  supersedes,
  type Timer,
} from '@muruna/core';
import type { Assignment, LiveSettings } from '../settings/live-settings.ts';
import { routeIn } from '../verdict/switches.ts';
import { masked } from './masking.ts';

const MAX_ACTIVE = 200;

/** A record outlives its override by this much, to cover clocks that disagree. */
const KEEP_MARGIN_MS = 300_000;

/** A record is kept at least this long, so that it still beats an earlier change from an instance that was cut off. */
const MIN_KEEP_MS = 86_400_000;

/** The path of an undo that ends every earlier override. */
export const EVERY_PATH = '*';

/** A setting's new record, after the one that it replaces. */
type Replacement = [earlier: OverrideRecord | undefined, record: OverrideRecord];

export type Author = Pick<AuditEntry, 'who' | 'reason'>;

export interface NewOverride extends Assignment {
  readonly previous: unknown;
}

function newId(): string {
  return randomBytes(4).toString('hex');
}

export function auditEntry(record: AuditEntry): AuditEntry {
  const { id, action, path, value, previous, who, reason, at, expiresAt, client } = record;
  return { id, action, path, value, previous, who, reason, at, expiresAt, ...(client && { client }) };
}

/**
 * This instance's overrides: for each setting, the latest record. Merging keeps the later of two, so instances that
 * exchange records in any order end up alike, and Redis holds nothing that they cannot put back.
 */
export class Ledger {
  /** What happened here, oldest first. */
  readonly history: OverrideRecord[] = [];
  /** Made here and not yet in the shared store, oldest first. */
  readonly unshared: OverrideRecord[] = [];
  readonly #runtime: Runtime;
  readonly #settings: LiveSettings;
  readonly #sharedNow: () => number;
  readonly #records = new Map<string, OverrideRecord>();
  #expiryTimer: Timer | undefined;

  /** `sharedNow` is the time that all instances share. It orders changes, so their own clocks need not agree. */
  constructor(runtime: Runtime, settings: LiveSettings, sharedNow: () => number = () => runtime.clock.epochMs()) {
    this.#sharedNow = sharedNow;
    this.#runtime = runtime;
    this.#settings = settings;
  }

  get records(): OverrideRecord[] {
    return [...this.#records.values()];
  }

  /** Oldest first. */
  get active(): OverrideRecord[] {
    return this.records.filter(({ action }) => action === 'set').sort((a, b) => (supersedes(a, b) ? 1 : -1));
  }

  /** What an overridden setting was before this unbroken run of overrides, as far back as this instance has seen. */
  valueBeneath(path: string): unknown {
    const past = this.history.filter((record) => record.path === path);
    const first = past[past.findLastIndex(({ action }) => action !== 'set') + 1];
    return (first ?? this.#records.get(path))?.previous;
  }

  /** The later change of the same setting that has since overruled this one. */
  winnerOver({ id, action, path }: OverrideRecord): OverrideRecord | undefined {
    const latest = this.#records.get(path);
    const hasLost = action === 'set' ? latest?.id !== id || latest.action === 'undo' : latest?.action === 'set';
    return hasLost ? latest : undefined;
  }

  /** An override replaces the one before it on the same setting. */
  set(overrides: readonly NewOverride[], forMs: number, author: Author): OverrideRecord[] {
    if (new Set([...this.active, ...overrides].map(({ path }) => path)).size > MAX_ACTIVE) {
      throw new ConfigError(
        `At most ${MAX_ACTIVE} overrides can be active. Undo some, or move them to the policy file.`,
      );
    }
    const at = this.#runtime.clock.epochMs();
    const expiresAt = at + Math.ceil(forMs);
    const firstStamp = this.#nextStamp();
    return this.#write(
      overrides.map((override, index) => {
        const keepUntil = Math.max(expiresAt + KEEP_MARGIN_MS, this.#keepUntil(override.path, at));
        const stamp = firstStamp + index;
        return { id: newId(), action: 'set', ...override, ...author, at, expiresAt, stamp, keepUntil };
      }),
    );
  }

  /** Leaves an override as it is, but makes it later than any change that this instance has not heard of. */
  reaffirm(override: OverrideRecord): OverrideRecord[] {
    return this.#write([{ ...override, stamp: this.#nextStamp() }]);
  }

  /** Ends every earlier override of these paths, including any that this instance has not heard of. */
  undo(paths: readonly string[], author: Author): OverrideRecord[] {
    const at = this.#runtime.clock.epochMs();
    const stamp = this.#nextStamp();
    return this.#write(
      paths.map((path) => {
        const latest = this.#records.get(path);
        const ended = latest?.action === 'set' ? latest : { id: newId(), value: null, previous: null, expiresAt: at };
        return { ...ended, ...author, action: 'undo', path, at, stamp, keepUntil: this.#keepUntil(path, at) };
      }),
    );
  }

  /** Adds to the audit trail that a client's count was cleared. */
  noteClear(path: string, client: string, previous: number | null, author: Author): OverrideRecord {
    const at = this.#runtime.clock.epochMs();
    const entry = { id: newId(), action: 'clear', path, client, value: 0, previous, ...author, at } as const;
    const record = { ...entry, expiresAt: at, stamp: this.#sharedNow(), keepUntil: at };
    append(this.unshared, record);
    append(this.history, record);
    return record;
  }

  merge(records: readonly OverrideRecord[]): void {
    const now = this.#runtime.clock.epochMs();
    // Other instances have dropped these records too. If kept, they would block records that the others accept.
    this.#forget(now);
    const changes: Replacement[] = [];
    for (const record of records) {
      const earlier = this.#records.get(record.path);
      if (record.action === 'clear' || !supersedes(record, earlier) || record.keepUntil <= now) continue;
      this.#records.set(record.path, record);
      changes.push([earlier, record]);
    }
    this.#apply([...changes, ...this.#put(this.#undoneWithAll())]);
  }

  close(): void {
    this.#expiryTimer?.cancel();
  }

  /** Leaves room for an expiry, whose stamp is just above its override's so that it ends no other. */
  #nextStamp(): number {
    return Math.max(this.#sharedNow(), ...this.records.map(({ stamp }) => stamp + 2));
  }

  #keepUntil(path: string, at: number): number {
    return Math.max(at + MIN_KEEP_MS, this.#records.get(path)?.keepUntil ?? 0);
  }

  /** Undos for the overrides that arrived after an undo of all, but were made before it. Every instance writes the same. */
  #undoneWithAll(): OverrideRecord[] {
    const all = this.#records.get(EVERY_PATH);
    if (all === undefined) return [];
    const { who, reason, at } = all;
    return this.active
      .filter(({ stamp }) => stamp < all.stamp)
      .map((record) => ({ ...record, action: 'undo', who, reason, at, stamp: record.stamp + 1 }));
  }

  #write(records: OverrideRecord[]): OverrideRecord[] {
    this.#apply(this.#put(records));
    return records;
  }

  #put(records: readonly OverrideRecord[]): Replacement[] {
    return records.map((record) => {
      const earlier = this.#records.get(record.path);
      this.#records.set(record.path, record);
      append(this.unshared, record);
      return [earlier, record];
    });
  }

  #apply(changes: readonly Replacement[]): void {
    if (changes.length === 0) return;
    const now = this.#runtime.clock.epochMs();
    this.#forget(now);
    const inForce = this.active.filter(({ expiresAt }) => expiresAt > now);
    this.#settings.setOverrides(inForce);
    this.#runtime.serving.routesOff = new Map(
      inForce.flatMap(({ path, value, expiresAt }) => {
        const route = routeIn(path);
        return route === undefined ? [] : [[route, { share: Number(value), expiresAt }]];
      }),
    );
    for (const [earlier, record] of changes) {
      if (earlier?.id === record.id && earlier.action === record.action) continue;
      append(this.history, record);
      if (earlier?.action === 'set')
        this.#announce(
          earlier.id === record.id ? record : { ...earlier, action: 'undo', who: record.who, reason: 'replaced' },
        );
      if (record.action === 'set') this.#announce(record);
    }
    this.#watchExpiry();
  }

  #forget(now: number): void {
    for (const { path, action, keepUntil } of this.records)
      if (action !== 'set' && keepUntil <= now) this.#records.delete(path);
  }

  #announce(record: OverrideRecord): void {
    const { action, id, path, value, who, reason } = masked(record, this.#runtime.guards);
    if (action !== 'clear') this.#runtime.events.emit('override', { action, id, path, value, who, reason });
  }

  #watchExpiry(): void {
    const { clock } = this.#runtime;
    this.#expiryTimer?.cancel();
    const nextAt = Math.min(...this.active.map(({ expiresAt }) => expiresAt));
    if (nextAt === Infinity) return;
    const delayMs = Math.max(0, nextAt - clock.epochMs());
    this.#expiryTimer = runInRequest(undefined, () => clock.setTimer(() => this.#expire(), delayMs));
    this.#expiryTimer.keepAlive(false);
  }

  /** Every instance writes the same record, so the shared trail gets it once. */
  #expire(): void {
    const now = this.#runtime.clock.epochMs();
    const due = this.active.filter(({ expiresAt }) => expiresAt <= now);
    this.#write(due.map((record) => ({ ...record, action: 'expire', at: record.expiresAt, stamp: record.stamp + 1 })));
    this.#watchExpiry();
  }
}

function append(list: OverrideRecord[], record: OverrideRecord): void {
  if (list.push(record) > MAX_AUDIT_ENTRIES) list.shift();
}
