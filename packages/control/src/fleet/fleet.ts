import {
  type ControlStore,
  type InstanceReport,
  type Member,
  type OverrideRecord,
  type RedisState,
  type Runtime,
  repeat,
  sleep,
  supersedes,
  systemClock,
} from '@muruna/core';
import { Clears } from '../overrides/clears.ts';
import type { Ledger } from '../overrides/ledger.ts';
import type { Reporter } from '../status/reporter.ts';
import { drainPath, othersServing } from '../verdict/switches.ts';
import { FolderControlStore } from './folder-store.ts';
import { isLive, REPORT_MS, Roster } from './roster.ts';

// An idle instance may send Redis two commands a second. A poll is one, a report two, and a count of the fleet one.
// Polling, unlike pub/sub, loses nothing in a reconnect and works through any proxy.
const POLL_MS = 900;

/** An exchange also sets this instance's idea of Redis's time, which drifts. */
const EXCHANGE_MS = 300_000;

/** Reports hold the top clients for this long after somebody has asked for them. */
const TOP_WANTED_MS = 5000;

const WAIT_STEP_MS = 80;

/** As many as one command can cause. */
const MAX_MEMBER_CAVEATS = 50;

/** A drained instance reads this many reports at a time, until it finds another that is serving. */
const PEERS_PER_READ = 5;

/** This instance's link to the others. Without a store, it is a fleet of one. */
export class Fleet {
  /** The state of the store, whichever kind it is. */
  link: RedisState;
  /** How many instances were live when Redis was last reached. */
  size = 1;
  /** The latest that this instance has applied. */
  revision = 0;
  /** Settles once this instance has the fleet's overrides, or has found that it cannot get them. */
  readonly joined: Promise<void>;
  readonly reporter: Reporter;
  readonly clears: Clears;
  readonly #ledger: Ledger;
  readonly #store: ControlStore | undefined;
  readonly #runtime: Runtime;
  readonly #roster = new Roster();
  readonly #bornAt = systemClock.now();
  #markJoined!: () => void;
  #stopPolling: (() => void) | undefined;
  #running: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;
  #exchangedAt = -Infinity;
  #mayCountAt = -Infinity;
  #published = { at: -Infinity, news: '' };
  #isClosed = false;

  constructor(ledger: Ledger, store: ControlStore | undefined, runtime: Runtime, reporter: Reporter) {
    this.#ledger = ledger;
    this.#store = store;
    this.#runtime = runtime;
    this.reporter = reporter;
    this.clears = new Clears(runtime, () => this.now());
    this.link = store === undefined ? 'none' : 'down';
    this.joined = new Promise((resolve) => {
      this.#markJoined = resolve;
    });
    if (store === undefined) this.#markJoined();
    const start = (): void => {
      if (this.#isClosed) return;
      this.#stopPolling ??= repeat(systemClock, POLL_MS, () => this.sync());
      void this.sync().then(this.#markJoined);
    };
    if (store instanceof FolderControlStore) start();
    // Waits for the first connection attempt, because an earlier sync would fail and count as a Redis failure.
    else runtime.events.on('store', start);
  }

  /** A cluster's folder joins only its own workers, so there may be others that this instance cannot reach. */
  get redis(): RedisState {
    return this.#store instanceof FolderControlStore ? 'none' : this.link;
  }

  /** By the time that all instances share. */
  get startedAt(): number {
    return Math.round(this.now() - (systemClock.now() - this.#bornAt));
  }

  /** The time that all instances share. */
  now(): number {
    return this.#store?.now() ?? this.#runtime.clock.epochMs();
  }

  /** Sends what was changed here, takes what was changed elsewhere, and reports if that is due. Never fails. */
  sync(): Promise<void> {
    // One runs at a time, and all who ask meanwhile share the next.
    this.#next ??= this.#running.then(async () => {
      this.#running = this.#next as Promise<void>;
      this.#next = undefined;
      if (!this.#isClosed) await this.#attempt((store) => this.#sync(store));
    });
    return this.#next;
  }

  /** The other instances, live or not. While Redis is down, they are those last read. */
  async others(): Promise<readonly Member[]> {
    await this.ask((store) => this.#readRoster(store));
    return this.#roster.members;
  }

  /** Reads the others until no live one is awaited, or the time is up. `afterRead` runs before each look at them. */
  async waitFor(
    isAwaited: (member: Member) => boolean,
    waitMs: number,
    afterRead?: (others: readonly Member[]) => Promise<void>,
  ): Promise<readonly Member[]> {
    for (const until = systemClock.now() + waitMs; ; await sleep(WAIT_STEP_MS)) {
      const others = await this.others();
      await afterRead?.(others);
      const isDone = !others.some((member) => isLive(member, this.now()) && isAwaited(member));
      if (isDone || this.link !== 'up' || systemClock.now() >= until) return others;
    }
  }

  /** Undefined unless Redis is up, and answers. */
  async ask<T>(question: (store: ControlStore) => Promise<T>): Promise<T | undefined> {
    return this.link === 'up' ? this.#attempt(question) : undefined;
  }

  /** By ID. Empty unless Redis is up, and answers. */
  async reportsOf(members: readonly Member[]): Promise<Map<string, InstanceReport>> {
    return (await this.ask((store) => store.reports(members))) ?? new Map();
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#stopPolling?.();
    this.#markJoined();
    if (this.link !== 'up') return;
    await this.#running;
    await this.ask(async (store) => {
      await this.#publish(store, true);
      await this.#readRoster(store);
      await store.signal('fleetSize', this.size - 1);
    });
  }

  async #sync(store: ControlStore): Promise<void> {
    const { revision, reportsWanted, topWanted = 0, fleetSize } = await store.signals();
    const now = systemClock.now();
    const isRejoining = this.link !== 'up';
    const isBehind = revision !== this.revision || this.#ledger.unshared.length > 0;
    if (isRejoining || isBehind || now - this.#exchangedAt >= EXCHANGE_MS) {
      await this.#exchange(store);
      this.#exchangedAt = now;
    }

    await this.clears.carryOut();
    const isDrained = await this.#isDrained(store);
    this.#runtime.serving.isDrained = isDrained;

    const news = `${this.revision} ${isDrained} ${reportsWanted} ${topWanted} ${this.reporter.news()}`;
    const isDue = now - this.#published.at >= REPORT_MS;
    if (isRejoining || isDue || news !== this.#published.news) {
      await this.#publish(store, false, store.now() - topWanted < TOP_WANTED_MS);
      this.#published = { at: now, news };
    }

    // Instances take turns at random, so that the fleet is counted about once in REPORT_MS, however large it is.
    const isTurnToCount = this.#mayCountAt <= now && Math.random() * this.size < 1;
    if (this.#mayCountAt <= now) this.#mayCountAt = now + REPORT_MS;
    if (isRejoining || isTurnToCount || fleetSize === undefined) {
      await this.#readRoster(store);
      if (this.size !== fleetSize) await store.signal('fleetSize', this.size);
    } else this.size = fleetSize;
    this.link = 'up';
  }

  /** Asked again at each poll, because peers can die later, and two people can drain two instances at once. */
  async #isDrained(store: ControlStore): Promise<boolean> {
    const { id, servingName: name } = this.reporter;
    const { active } = this.#ledger;
    if (!active.some(({ path }) => path === drainPath({ id, serving: { name } }))) return false;
    await this.#readRoster(store);
    const own = this.reporter.report();
    const live = this.#roster.members.filter((member) => isLive(member, store.now()));
    for (let start = 0; start < live.length; start += PEERS_PER_READ) {
      const reports = await store.reports(live.slice(start, start + PEERS_PER_READ));
      if (othersServing(own, [...reports.values()], active).length > 0) return true;
    }
    return false;
  }

  async #exchange(store: ControlStore): Promise<void> {
    const send = async (records: OverrideRecord[]): Promise<Map<string, OverrideRecord>> => {
      const shared = await store.exchange(records, this.#runtime.clock.epochMs());
      const { unshared } = this.#ledger;
      unshared.splice(0, unshared.length, ...unshared.filter((record) => !records.includes(record)));
      this.#ledger.merge(shared.records);
      this.clears.add(shared.records);
      this.revision = shared.revision;
      return new Map(shared.records.map((record) => [record.path, record]));
    };
    const stored = await send([...this.#ledger.unshared]);
    // Redis may have restarted empty.
    const now = this.#runtime.clock.epochMs();
    const lost = this.#ledger.records.filter(
      (record) => record.keepUntil > now && supersedes(record, stored.get(record.path)),
    );
    if (lost.length > 0) await send(lost);
  }

  #publish(store: ControlStore, hasStopped: boolean, hasTop = false): Promise<void> {
    const report = hasTop ? this.reporter.detailedReport() : this.reporter.report();
    const { revision, startedAt } = this;
    const caveats = report.caveats.slice(-MAX_MEMBER_CAVEATS);
    const guardsDigest = this.reporter.guardsDigest();
    const seenAt = store.now();
    return store.publish({ id: report.id, seenAt, startedAt, revision, guardsDigest, hasStopped, caveats }, report);
  }

  async #readRoster(store: ControlStore): Promise<void> {
    const others = (await store.members()).filter(({ id }) => id !== this.reporter.id);
    const now = store.now();
    const expired = this.#roster.update(others, now);
    this.size = 1 + others.filter((member) => isLive(member, now)).length;
    if (expired.length > 0) await store.forget(expired);
  }

  /** The connection reports its own health. */
  async #attempt<T>(work: (store: ControlStore) => Promise<T>): Promise<T | undefined> {
    try {
      return this.#store && (await work(this.#store));
    } catch {
      this.link = 'down';
      // Nothing is now known of who else is serving.
      this.#runtime.serving.isDrained = false;
      return undefined;
    }
  }
}
