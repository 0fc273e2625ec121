import { Alarms, type Events, repeat, StoreUnavailableError, systemClock } from '@muruna/core';
import { causeOf, type RedisClient } from './clients.ts';
import { hashTagOf, Keys } from './keys.ts';
import { Link, type Untraced } from './link.ts';
import { RedisNode } from './node.ts';
import { waitFor } from './patience.ts';
import { type Argument, Script, type ScriptResult } from './script.ts';

const REPLY_STEPS_MS = [65, 20];
const REPLY_WAIT_MS = 85;

/** Connecting takes several round trips, and each needs a turn of an event loop that may be busy starting up. */
const START_STEPS_MS = Array.from({ length: 10 }, () => 7);

const PROBE_INTERVAL_MS = 250;
const FAILED_PROBES_PER_RECONNECT = 8;

/** A write, because a Redis that is full or read-only still answers PING. */
const PROBE = new Script(`redis.call('SET', KEYS[1], '', 'PX', 1000) return 1`);

/**
 * Runs scripts without ever making a request wait long. Each server has a breaker, and while it is open only
 * background probes are sent. All of it runs on real time, as Redis does, whatever clock the instance was given.
 */
export class RedisConnection {
  readonly keys: Keys;
  readonly #events: Events;
  readonly #link: Link;
  readonly #alarms = new Alarms(systemClock);
  readonly #nodes = new Map<string, RedisNode>();
  readonly #stopProbing: () => void;
  #reportedHealth: boolean | undefined;
  #isClosed = false;

  constructor(target: string | RedisClient, service: string, events: Events, untraced: Untraced = (work) => work()) {
    this.keys = new Keys(service);
    this.#events = events;
    this.#link = new Link(target, () => void this.#probe(this.#nodeOf('{a}')), untraced);
    this.#stopProbing = repeat(systemClock, PROBE_INTERVAL_MS, () => this.#probeWhatIsDown());
  }

  /** Known not to be a Cluster, so any keys may share a call. */
  get isOneServer(): boolean {
    return this.#link.isReady && !this.#link.client.isCluster;
  }

  /** False when a call for this key would be refused without being sent. */
  mayReach(key: string): boolean {
    return this.#reportedHealth !== false || this.#nodeOf(key).isUp;
  }

  /** Sends before it returns, unless Redis is still being connected. Fails only with `StoreUnavailableError`. */
  async run<T>(script: Script, keys: readonly string[], args: readonly Argument[]): Promise<ScriptResult<T>> {
    const key = keys[0] as string;
    if (this.#link.connecting(key) !== undefined && this.#nodeOf(key).isUp) await this.#waitToConnect(key);
    const node = this.#nodeOf(key);
    if (!node.isUp) throw new StoreUnavailableError(node.lastError);
    return this.#attempt(node, script, keys, args);
  }

  /** A section of INFO, or '' when it cannot be had. */
  async info(section: string): Promise<string> {
    await this.#link.opened;
    return this.#link.send('info', [section]).then(String, () => '');
  }

  close(): void {
    this.#isClosed = true;
    this.#stopProbing();
    this.#link.close();
  }

  async #waitToConnect(key: string): Promise<void> {
    const connecting = this.#link.connecting(key);
    if (connecting !== undefined) await waitFor(connecting, START_STEPS_MS, this.#alarms).catch(() => undefined);
  }

  async #attempt<T>(
    node: RedisNode,
    script: Script,
    keys: readonly string[],
    args: readonly Argument[],
  ): Promise<ScriptResult<T>> {
    const permit = node.breaker.acquire();
    if (permit === undefined) throw new StoreUnavailableError(node.lastError);
    try {
      const result = await this.#evaluate<T>(node, script, keys, args);
      node.breaker.record(permit, 'success', 0, systemClock.now());
      if (this.#reportedHealth === undefined) this.#reportHealth();
      return result;
    } catch (error) {
      node.lastError = causeOf(error as Error);
      node.breaker.record(permit, 'failure', 0, systemClock.now());
      throw new StoreUnavailableError(node.lastError);
    }
  }

  /** Sends again only when Redis has said that it did nothing: it lacked the script, or found it late. */
  async #evaluate<T>(
    node: RedisNode,
    script: Script,
    keys: readonly string[],
    args: readonly Argument[],
  ): Promise<ScriptResult<T>> {
    let isLoaded = true;
    for (let round = 0; round < 3; round++) {
      if (!this.#link.isReady) throw new Error(this.#link.lastError);
      const sentAt = systemClock.now();
      const notAfter = Math.max(0, Math.ceil(sentAt + node.clockOffsetMs + REPLY_WAIT_MS));
      const call = [isLoaded ? script.sha : script.source, keys.length, ...keys, notAfter, ...args];
      try {
        const sent = this.#link.send(isLoaded ? 'evalsha' : 'eval', call) as Promise<[Buffer, T?]>;
        const [stamp, value] = await waitFor(sent, REPLY_STEPS_MS, this.#alarms);
        const now = stamp.readDoubleLE();
        node.clockOffsetMs = now - sentAt;
        if (value !== undefined) return { now, value };
      } catch (error) {
        if (!(error as Error).message.startsWith('NOSCRIPT')) throw error;
        isLoaded = false;
      }
    }
    throw new Error('Redis is answering late');
  }

  #nodeOf(key: string): RedisNode {
    const address = this.#link.nodeOf(key);
    let node = this.#nodes.get(address);
    if (node === undefined) {
      node = new RedisNode(address, hashTagOf(key), () => this.#reportHealth());
      this.#nodes.set(address, node);
    }
    return node;
  }

  async #probeWhatIsDown(): Promise<void> {
    if (this.#reportedHealth === true && this.#link.isReady) return;
    const current = this.#nodeOf('{a}');
    for (const node of this.#nodes.values()) {
      // After a failover, another node holds this one's slots.
      if (this.#link.nodeOf(node.tag) !== node.address) this.#nodes.delete(node.address);
    }
    const suspects = [...this.#nodes.values()].filter((node) => !node.isUp || node === current);
    await Promise.all(suspects.map((node) => this.#probe(node)));
  }

  async #probe(node: RedisNode): Promise<void> {
    // A slow connection is given two seconds before it counts as a loss.
    if (this.#link.isOpening && node.isUp && ++node.failedProbes < FAILED_PROBES_PER_RECONNECT) return;
    const key = `${this.keys.prefix}probe:${node.tag}`;
    await this.#waitToConnect(key);
    try {
      await this.#attempt(node, PROBE, [key], []);
      node.failedProbes = 0;
      this.#reportHealth();
    } catch {
      const isStuck = ++node.failedProbes % FAILED_PROBES_PER_RECONNECT === 0;
      if (isStuck && !this.#isClosed && !node.lastError.startsWith('OOM')) this.#link.reconnect(node.address);
    }
  }

  #reportHealth(): void {
    const down = [...this.#nodes.values()].find((node) => !node.isUp);
    const isHealthy = down === undefined;
    if (isHealthy === this.#reportedHealth || this.#isClosed) return;
    this.#reportedHealth = isHealthy;
    this.#events.emit('store', { isHealthy, reason: down?.lastError ?? 'it is answering' });
  }
}
