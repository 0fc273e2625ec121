import {
  type AuditResult,
  type ControlStore,
  type InstanceReport,
  MAX_AUDIT_ENTRIES,
  MAX_INSTANCES,
  type OverrideRecord,
  type Reach,
  type RedisState,
  type Runtime,
  repeat,
  sleep,
  supersedes,
  systemClock,
} from '@muruna/core';
import { auditEntry, type Ledger } from './ledger.ts';
import { hasConfirmed, reachOf } from './reach.ts';

// Polling, unlike pub/sub, loses nothing in a reconnect and works the same on a Cluster.
const SYNC_MS = 300;
const REPORT_MS = 1000;
const CONFIRM_WAIT_MS = 1500;
const CONFIRM_POLL_MS = 60;

/** After an outage, how long the others are given to reconnect and report before they are taken to be gone. */
const REGROUP_MS = 5000;

/** This instance's link to the others. Without a store, it is a fleet of one. */
export class Fleet {
  redis: RedisState;
  /** Settles once this instance has the fleet's overrides, or has found that it cannot get them. */
  readonly joined: Promise<void>;
  readonly #ledger: Ledger;
  readonly #store: ControlStore | undefined;
  readonly #runtime: Runtime;
  readonly #report: () => InstanceReport;
  #markJoined!: () => void;
  #stopSyncing: (() => void) | undefined;
  #lastReport = { at: -Infinity, overrideIds: '' };
  /** The instances that a change should reach. */
  #expectedIds: readonly string[] = [];
  #lastFailureAt = -Infinity;
  #isClosed = false;

  constructor(ledger: Ledger, store: ControlStore | undefined, runtime: Runtime, report: () => InstanceReport) {
    this.#ledger = ledger;
    this.#store = store;
    this.#runtime = runtime;
    this.#report = report;
    this.redis = store === undefined ? 'none' : 'down';
    this.joined = new Promise((resolve) => {
      this.#markJoined = resolve;
    });
    if (store === undefined) this.#markJoined();
    // Waits for the first connection attempt, because an earlier sync would fail and count as a Redis failure.
    runtime.events.on('store', () => {
      if (this.#isClosed) return;
      this.#stopSyncing ??= repeat(systemClock, SYNC_MS, () => this.sync());
      void this.sync().then(this.#markJoined);
    });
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
      this.#noteFailure();
    }
  }

  /** This instance first, fresh; the others as they last reported. */
  async reports(): Promise<InstanceReport[]> {
    const own = this.#report();
    const all = await this.#ask((store) => store.reports());
    if (all === undefined) return [own];
    const others = all.filter(({ id }) => id !== own.id).sort((a, b) => a.startedAt - b.startedAt);
    this.#expect(all.map(({ id }) => id));
    return [own, ...others];
  }

  /** Shares these records, and waits a moment for every instance to confirm them. */
  async spread(records: readonly OverrideRecord[]): Promise<Reach> {
    await this.sync();
    for (const until = systemClock.now() + CONFIRM_WAIT_MS; ; await sleep(CONFIRM_POLL_MS)) {
      const confirmed = (await this.reports()).filter((report, index) => index === 0 || hasConfirmed(report, records));
      const pending = this.#expectedIds.filter((id) => !confirmed.some((report) => report.id === id));
      if (pending.length === 0 || this.redis !== 'up' || systemClock.now() >= until)
        return reachOf(records, this.redis, confirmed, pending);
    }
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
    this.#markJoined();
    if (this.redis === 'up') await this.#ask((store) => store.withdraw(this.#report().id));
  }

  async #exchange(store: ControlStore, records: OverrideRecord[]): Promise<OverrideRecord[]> {
    const shared = await store.exchange(records, this.#runtime.clock.epochMs());
    const { unshared } = this.#ledger;
    unshared.splice(0, unshared.length, ...unshared.filter((record) => !records.includes(record)));
    this.#ledger.merge(shared);
    return shared;
  }

  #isMissing(record: OverrideRecord, shared: readonly OverrideRecord[]): boolean {
    const stored = shared.find(({ path }) => path === record.path);
    return record.keepUntil > this.#runtime.clock.epochMs() && supersedes(record, stored);
  }

  /** Publishes at once after a change, because the report is how this instance confirms it. */
  async #publish(store: ControlStore): Promise<void> {
    const now = { at: systemClock.now(), overrideIds: String(this.#ledger.active.map(({ id }) => id)) };
    const isDue = now.overrideIds !== this.#lastReport.overrideIds || now.at - this.#lastReport.at >= REPORT_MS;
    if (!isDue || this.#isClosed) return;
    this.#expect(await store.publish(this.#report()));
    this.#lastReport = now;
  }

  #expect(seenIds: readonly string[]): void {
    const isRegrouping = systemClock.now() - this.#lastFailureAt < REGROUP_MS;
    this.#expectedIds = [...new Set([...(isRegrouping ? this.#expectedIds : []), ...seenIds])].slice(-MAX_INSTANCES);
  }

  /** The connection reports its own health, once. */
  #noteFailure(): void {
    this.redis = 'down';
    this.#lastFailureAt = systemClock.now();
  }

  async #ask<T>(question: (store: ControlStore) => Promise<T>): Promise<T | undefined> {
    try {
      return this.#store && (await question(this.#store));
    } catch {
      this.#noteFailure();
      return undefined;
    }
  }
}
