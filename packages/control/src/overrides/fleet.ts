import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AuditResult,
  type Clock,
  type ControlStore,
  type InstanceReport,
  MAX_AUDIT_ENTRIES,
  type OverrideRecord,
  type Reach,
  type RedisState,
  repeat,
  supersedes,
  systemClock,
} from '@muruna/core';
import { auditEntry, type Ledger } from './ledger.ts';

// Polling, unlike pub/sub, loses nothing in a reconnect and works the same on a Cluster.
const SYNC_MS = 300;
const REPORT_MS = 1000;
const CONFIRM_WAIT_MS = 1500;
const CONFIRM_POLL_MS = 60;

/** This instance's link to the others. Without a store, it is a fleet of one. */
export class Fleet {
  redis: RedisState;
  /** Settles once this instance has the fleet's overrides, or has found that it cannot get them. */
  readonly joined: Promise<void>;
  readonly #ledger: Ledger;
  readonly #store: ControlStore | undefined;
  readonly #clock: Clock;
  readonly #report: () => InstanceReport;
  readonly #stopSyncing: (() => void) | undefined;
  #lastReport = { at: -Infinity, overrideIds: '' };
  #lastSeenIds: string[] = [];
  #isClosed = false;

  constructor(ledger: Ledger, store: ControlStore | undefined, clock: Clock, report: () => InstanceReport) {
    this.#ledger = ledger;
    this.#store = store;
    this.#clock = clock;
    this.#report = report;
    this.redis = store === undefined ? 'none' : 'down';
    this.joined = this.sync();
    this.#stopSyncing = store && repeat(systemClock, SYNC_MS, () => this.sync());
  }

  /** Sends what was changed here, takes what was changed elsewhere, and reports. Never fails. */
  async sync(): Promise<void> {
    const store = this.#store;
    if (store === undefined || this.#isClosed) return;
    try {
      const shared = await this.#exchange(store, [...this.#ledger.unshared]);
      // Redis may have restarted empty.
      const lost = this.#ledger.records.filter((record) => this.#isMissing(record, shared));
      if (lost.length > 0) await this.#exchange(store, lost);
      await this.#publish(store);
      this.redis = 'up';
    } catch {
      // The connection reports its own health, once.
      this.redis = 'down';
    }
  }

  /** This instance first, fresh; the others as they last reported. */
  async reports(): Promise<InstanceReport[]> {
    const own = this.#report();
    const all = await this.#ask((store) => store.reports());
    if (all === undefined) return [own];
    const others = all.filter(({ id }) => id !== own.id).sort((a, b) => a.startedAt - b.startedAt);
    this.#lastSeenIds = others.map(({ id }) => id);
    return [own, ...others];
  }

  /** Shares these records, and waits a moment for every instance to confirm them. */
  async spread(records: readonly OverrideRecord[]): Promise<Reach> {
    const hasAll = ({ overrideIds }: InstanceReport): boolean =>
      records.every(({ id, action }) => overrideIds.includes(id) === (action === 'set'));
    await this.sync();
    let reports = await this.reports();
    for (const until = systemClock.now() + CONFIRM_WAIT_MS; !reports.every(hasAll) && systemClock.now() < until; ) {
      await sleep(CONFIRM_POLL_MS);
      reports = await this.reports();
    }
    const applied = reports.filter((report, index) => index === 0 || hasAll(report)).map(({ id }) => id);
    const pending = this.#lastSeenIds.filter((id) => !applied.includes(id));
    return { redis: this.redis, applied, pending, summary: summarise(this.redis, applied, pending) };
  }

  async audit(): Promise<AuditResult> {
    await this.sync();
    const shared = (await this.#ask((store) => store.audit())) ?? [];
    const all = [...this.#ledger.history, ...shared.toReversed()].map(auditEntry);
    const once = new Map(all.map((entry) => [`${entry.id} ${entry.action}`, entry]));
    const entries = [...once.values()].sort((a, b) => a.at - b.at).reverse();
    return { redis: this.redis, entries: entries.slice(0, MAX_AUDIT_ENTRIES) };
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#stopSyncing?.();
    if (this.redis === 'up') await this.#ask((store) => store.withdraw(this.#report().id));
  }

  async #exchange(store: ControlStore, records: OverrideRecord[]): Promise<OverrideRecord[]> {
    const shared = await store.exchange(records, this.#clock.epochMs());
    const { unshared } = this.#ledger;
    unshared.splice(0, unshared.length, ...unshared.filter((record) => !records.includes(record)));
    this.#ledger.merge(shared);
    return shared;
  }

  #isMissing(record: OverrideRecord, shared: readonly OverrideRecord[]): boolean {
    const stored = shared.find(({ path }) => path === record.path);
    return record.keepUntil > this.#clock.epochMs() && supersedes(record, stored);
  }

  /** At once after a change, because the report is this instance's confirmation. */
  async #publish(store: ControlStore): Promise<void> {
    const now = { at: systemClock.now(), overrideIds: String(this.#ledger.active.map(({ id }) => id)) };
    const isDue = now.overrideIds !== this.#lastReport.overrideIds || now.at - this.#lastReport.at >= REPORT_MS;
    if (!isDue || this.#isClosed) return;
    await store.publish(this.#report());
    this.#lastReport = now;
  }

  async #ask<T>(question: (store: ControlStore) => Promise<T>): Promise<T | undefined> {
    try {
      return this.#store && (await question(this.#store));
    } catch {
      this.redis = 'down';
      return undefined;
    }
  }
}

function summarise(redis: RedisState, applied: readonly string[], pending: readonly string[]): string {
  const only = `Applied on this instance only (${applied[0]})`;
  if (redis === 'none') return `${only}. The service has no Redis, so repeat the change on any others.`;
  if (redis === 'down') {
    return `${only}: Redis is unavailable. The others get it when Redis is back; to reach one now, send it there.`;
  }
  if (pending.length === 0)
    return applied.length === 1 ? 'Applied on the 1 instance.' : `Applied on all ${applied.length} instances.`;
  const total = applied.length + pending.length;
  return `Applied on ${applied.length} of ${total} instances, and stored in Redis. Not confirmed by: ${pending.join(', ')}.`;
}
