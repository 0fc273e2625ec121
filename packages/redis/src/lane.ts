import { Alarms, repeat, StoreUnavailableError, systemClock } from '@muruna/core';
import { causeOf } from './clients.ts';
import { IGNORES_HASH_TAGS, type KeyGrouping } from './key-grouping.ts';
import { hashTagOf } from './keys.ts';
import type { LaneRules } from './lane-rules.ts';
import { type Endpoint, Link } from './link.ts';
import { RedisNode } from './node.ts';
import { type Argument, Script, type ScriptResult } from './script.ts';
import { waitFor } from './wait-for.ts';

const PROBE_INTERVAL_MS = 250;
const RECONNECT_AFTER_MS = 2500;

/** A connection that is being opened counts as lost after this long, or the lane's own wait if that is longer. */
const MIN_OPENING_MS = 2000;

/** A write, because a Redis that is full or read-only still answers PING. */
const PROBE = new Script(`redis.call('SET', KEYS[1], '', 'PX', 1000) return 1`);
const ANY_TAG = '{a}';

/** How Redis refuses a command that its ACL lacks, in a script or outside one. */
const NOT_PERMITTED = /^NOPERM|ACL failure in script|can't run this command/;
const ACL_TOO_NARROW =
  "Redis's ACL refuses a command, so the feature that needs it acts as if Redis were down. ACL LOG names the command, and docs/reference/redis.md has the whole rule.";

interface Call {
  readonly script: Script;
  readonly keys: readonly string[];
  readonly args: readonly Argument[];
  readonly onDoubt?: (() => void) | undefined;
}

function sizeOf(args: readonly Argument[]): number {
  return args.reduce<number>((sum, arg) => sum + (typeof arg === 'number' ? 0 : arg.length), 0);
}

/**
 * Runs the scripts of one kind of work, on a connection of its own. Each server has a breaker, and while it is open
 * only background probes are sent. All of it runs on real time, as Redis does, whatever clock the instance was given.
 */
export class Lane {
  /** Undefined until the first connection has succeeded or failed. */
  isHealthy: boolean | undefined;
  readonly #rules: LaneRules;
  readonly #endpoint: Endpoint;
  readonly #onProbed: () => void;
  readonly #link: Link;
  readonly #alarms = new Alarms(systemClock);
  readonly #nodes = new Map<string, RedisNode>();
  readonly #stopProbing: () => void;
  /** The latest round trip to any node. It stands in for a node that has not been measured yet. */
  #roundTripMs: number | undefined;
  #isClosed = false;

  /** `onProbed` is called whenever the health may have changed. */
  constructor(endpoint: Endpoint, rules: LaneRules, onProbed: () => void = () => undefined) {
    this.#rules = rules;
    this.#endpoint = endpoint;
    this.#onProbed = onProbed;
    this.#link = new Link(endpoint, rules.outlastsLoss, () => void this.#probe(this.#nodeOf(ANY_TAG)));
    this.#stopProbing = repeat(systemClock, PROBE_INTERVAL_MS, () => this.#probeWhatIsDown());
  }

  /** Which keys may share a call. Undefined while there is no connection. */
  get grouping(): KeyGrouping | undefined {
    return this.#link.grouping;
  }

  /** Why a server is down, if one is. */
  get failure(): string | undefined {
    return [...this.#nodes.values()].find((node) => !node.isUp)?.lastError;
  }

  /** False when a call for this key would be refused without being sent. */
  mayReach(key: string): boolean {
    return this.isHealthy !== false || this.#nodeOf(key).isUp;
  }

  /**
   * Sends before it returns, unless Redis is still being connected. Fails only with `StoreUnavailableError`.
   * `onDoubt` is called when the script was sent and may have run, or may yet run, with no answer to say so.
   */
  async run<T>(
    script: Script,
    keys: readonly string[],
    args: readonly Argument[],
    onDoubt?: () => void,
  ): Promise<ScriptResult<T>> {
    const key = keys[0] as string;
    if (this.#link.connecting(key) !== undefined && this.#nodeOf(key).isUp) await this.#waitToConnect(key);
    const node = this.#readyNodeOf(key);
    if (this.grouping === 'none' && keys.some((other) => other !== key))
      throw new StoreUnavailableError(IGNORES_HASH_TAGS);
    return this.#attempt(node, key, () => this.#evaluate<T>(node, { script, keys, args, onDoubt }));
  }

  /** One plain command, which costs Redis less than a script. Unlike a script, it still runs if it arrives late. */
  async send<T>(command: string, key: string, args: readonly Argument[]): Promise<T> {
    if (this.#nodeOf(key).isUp) await this.#waitToConnect(key);
    const node = this.#readyNodeOf(key);
    return this.#attempt(node, key, async () => {
      if (this.grouping === undefined) throw new Error(this.#link.lastError);
      const wait = this.#rules.replyWait(node.roundTrip.ms ?? 0, sizeOf(args));
      const sent = this.#link.send(command, [key, ...args]) as Promise<T>;
      return waitFor(sent, { ...wait, progress: () => this.#link.bytesRead(node.address) }, this.#alarms);
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#stopProbing();
    this.#link.close();
  }

  #readyNodeOf(key: string): RedisNode {
    const node = this.#nodeOf(key);
    if (!node.isUp) throw new StoreUnavailableError(node.lastError);
    if (this.#isStillOpening()) throw new StoreUnavailableError(this.#link.lastError);
    return node;
  }

  #isStillOpening(): boolean {
    const { openingSince } = this.#link;
    const allowedMs = Math.max(MIN_OPENING_MS, this.#rules.connectWait(0).totalMs);
    return openingSince !== undefined && systemClock.now() - openingSince < allowedMs;
  }

  async #waitToConnect(key: string): Promise<void> {
    const connecting = this.#link.connecting(key);
    if (connecting === undefined) return;
    await waitFor(connecting, this.#rules.connectWait(this.#roundTripMs ?? 0), this.#alarms).catch(() => undefined);
  }

  async #attempt<T>(node: RedisNode, key: string, work: () => Promise<T>): Promise<T> {
    const permit = node.breaker.acquire();
    if (permit === undefined) throw new StoreUnavailableError(node.lastError);
    const startedAt = systemClock.now();
    try {
      const result = await work();
      node.failingSince = undefined;
      node.breaker.record(permit, 'success', 0, systemClock.now());
      return result;
    } catch (error) {
      node.lastError = causeOf(error as Error);
      // A refused command says nothing of the other features on this lane.
      const isForbidden = NOT_PERMITTED.test(node.lastError);
      if (isForbidden) this.#endpoint.warnOnce(ACL_TOO_NARROW);
      // A request may have waited too briefly while the first probe was still measuring the round trip.
      const isEvidence =
        key.startsWith(this.#endpoint.probePrefix) || (this.#roundTripMs !== undefined && !isForbidden);
      node.tag = hashTagOf(key);
      node.failingSince ??= startedAt;
      node.breaker.record(permit, isEvidence ? 'failure' : 'neutral', 0, systemClock.now());
      throw new StoreUnavailableError(node.lastError);
    }
  }

  /** Sends again when Redis has said that it did nothing: it lacked the script, or found it late. */
  async #evaluate<T>(node: RedisNode, call: Call): Promise<ScriptResult<T>> {
    let isLoaded = true;
    let mayRepeat = this.#rules.outlastsLoss;
    for (let round = 0; round < 4; round++) {
      if (this.grouping === undefined) throw new Error(this.#link.lastError);
      try {
        const result = await this.#send<T>(node, call, isLoaded);
        if (result.value !== undefined) return result as ScriptResult<T>;
      } catch (error) {
        if ((error as Error).message.startsWith('NOSCRIPT')) {
          isLoaded = false;
          continue;
        }
        // The endpoint may have been sharded since the connection was made. A new connection finds out.
        if ((error as Error).name === 'ReplyError' && new Set(call.keys.map(hashTagOf)).size > 1) {
          this.#link.reconnect(node.address);
        }
        call.onDoubt?.();
        if (!mayRepeat || this.#link.connecting(call.keys[0] as string) === undefined) throw error;
        mayRepeat = false;
        await this.#waitToConnect(call.keys[0] as string);
      }
    }
    throw new Error('Redis is answering late');
  }

  async #send<T>(
    node: RedisNode,
    { script, keys, args }: Call,
    isLoaded: boolean,
  ): Promise<ScriptResult<T | undefined>> {
    const bytes = sizeOf(args);
    node.bytesInFlight += bytes;
    const roundTripMs = node.roundTrip.ms ?? this.#roundTripMs ?? (script === PROBE ? Infinity : 0);
    const { totalMs, stepMs } = this.#rules.replyWait(roundTripMs, node.bytesInFlight);
    const progress = this.#rules.followsProgress ? () => this.#link.bytesRead(node.address) : undefined;
    const sentAt = systemClock.now();
    const notAfter = Math.max(0, Math.ceil(sentAt + node.clockOffsetMs + totalMs));
    const command = [isLoaded ? script.sha : script.source, keys.length, ...keys, notAfter, ...args];
    const sent = this.#link.send(isLoaded ? 'evalsha' : 'eval', command) as Promise<[Buffer, T?]>;
    // A late answer is measured too, or the wait could never grow.
    const measure = (): void => {
      node.roundTrip.record(sentAt, systemClock.now());
      this.#roundTripMs = node.roundTrip.ms;
    };
    sent.then(measure, () => undefined);
    try {
      const [stamp, value] = await waitFor(sent, { totalMs, stepMs, progress }, this.#alarms);
      const now = stamp.readDoubleLE();
      node.clockOffsetMs = now - sentAt;
      return { now, value };
    } finally {
      node.bytesInFlight -= bytes;
    }
  }

  #nodeOf(key: string): RedisNode {
    const address = this.#link.nodeOf(key);
    let node = this.#nodes.get(address);
    if (node === undefined) {
      node = new RedisNode(address, hashTagOf(key), this.#rules.breaker, () => this.#reportHealth());
      this.#nodes.set(address, node);
    }
    return node;
  }

  async #probeWhatIsDown(): Promise<void> {
    if (this.isHealthy === true && this.grouping !== undefined) return;
    const current = this.#nodeOf(ANY_TAG);
    for (const node of this.#nodes.values()) {
      // After a failover, another node holds this one's slots.
      if (this.#link.nodeOf(node.tag) !== node.address) this.#nodes.delete(node.address);
    }
    const suspects = [...this.#nodes.values()].filter((node) => !node.isUp || node === current);
    for (const node of suspects) this.#reconnectIfStuck(node);
    await Promise.all(suspects.map((node) => this.#probe(node)));
  }

  #reconnectIfStuck(node: RedisNode): void {
    const now = systemClock.now();
    const isStuck = !node.isUp && now - (node.failingSince ?? now) >= RECONNECT_AFTER_MS;
    if (!isStuck || node.lastError.startsWith('OOM')) return;
    node.failingSince = now;
    this.#link.reconnect(node.address);
  }

  async #probe(node: RedisNode): Promise<void> {
    const key = this.#endpoint.probePrefix + node.tag;
    if (this.#link.openingSince === undefined) await this.#waitToConnect(key);
    if (this.#isStillOpening()) return;
    await this.#attempt(node, key, () => this.#evaluate(node, { script: PROBE, keys: [key], args: [] })).then(
      () => this.#reportHealth(),
      () => undefined,
    );
  }

  #reportHealth(): void {
    if (this.#isClosed) return;
    this.isHealthy = this.failure === undefined;
    this.#onProbed();
  }
}
