import { ConfigError } from './errors.ts';
import type { InFlight, OpenCall } from './in-flight.ts';
import type { TopReport } from './limits/top-clients.ts';
import type { BreakerStatus } from './policy/breaker.ts';
import type { EndpointName } from './policy/breaker-scope.ts';
import type { CallSources, SettingSources } from './policy/call-settings.ts';
import type { ReplicaStatus } from './policy/replica.ts';
import type { DependencyKind } from './records.ts';
import type { PolicySettings, SettingsByKind, TunableKind } from './settings.ts';

export interface Tunable<Kind extends TunableKind> {
  readonly kind: Kind;
  readonly name: string;
  readonly settings: SettingsByKind[Kind];
  /** The settings' separate layers, so that one call's own settings can go between them. Kept up to date where present. */
  sources?: SettingSources;
  /** Takes effect at once. Counts and history are kept. */
  configure(settings: SettingsByKind[Kind]): void;
}

export interface DependencyStatus {
  readonly breaker: BreakerStatus;
  /** The first 20 narrower breakers that are not closed, or are forced. */
  readonly endpoints: readonly (EndpointName & BreakerStatus)[];
  /** Only for a client with several base URLs, or with `resolve`. */
  readonly replicas?: readonly ReplicaStatus[];
  /** Its breaker and retry budget are unused, because each origin has its own. Strangers can make its calls fail. */
  readonly isAnyOrigin?: true;
  readonly running: number;
  /** Waiting for the bulkhead. */
  readonly queued: number;
  /** Waiting for the pace. */
  readonly paced: number;
  /** The share of the retry budget that is left, from 0 to 1. */
  readonly retryBudget: number;
  /** It guards another library's calls, and nobody has set a timeout for them. */
  readonly lacksTimeout?: true;
}

export interface DependencyGuard<Kind extends DependencyKind> extends Tunable<Kind> {
  readonly calls: InFlight<OpenCall>;
  /** Another library has sent a call under it. */
  readonly hasGuardedCalls: boolean;
  settingsFor(call: CallSources | undefined): PolicySettings;
  status(): DependencyStatus;
  /** The endpoints or keys that were called lately. */
  endpointNames(): EndpointName[];
}

export interface ClientsStatus {
  /** While callers behind a proxy share one count: the cause and the fix. */
  readonly sharedCount?: string | undefined;
}

export interface LimitStatus extends ClientsStatus {
  /** False with a third-party store. */
  readonly clearsByDigest: boolean;
  /** Clients counted in this process's memory. */
  readonly keys: number;
  /** Requests that a leaky bucket is delaying. */
  readonly waiting: number;
}

export interface ClientCount {
  readonly used: number;
  /** The client's limit. Undefined when a function gives it, and the client has not been seen lately. */
  readonly quota: number | undefined;
  readonly remaining: number | undefined;
  /** Until the count is back at zero. */
  readonly resetMs: number;
  /** What is left of a lockout. */
  readonly lockedOutMs: number;
  /** A bucket drains at its client's limit. Where that is unknown, the lowest plan stands in. */
  readonly isEstimate: boolean;
  /** It covers many clients, and has no count of its own. */
  readonly isSubnet?: true;
}

export interface LimitGuard extends Tunable<'limit'> {
  status(): LimitStatus;
  top(): TopReport;
  /** `client` is an address, a key or a handle. `plan` is what another instance knows of it. */
  lookUp(client: string, plan?: number): Promise<ClientCount>;
  /** `client` is an address, or what the limit's `keyGenerator` returns. */
  clear(client: string): Promise<void>;
  /** Does nothing with a third-party store, which needs the key itself. */
  clearDigest(digest: string): Promise<void>;
}

export interface ConcurrencyLimitStatus extends ClientsStatus {
  /** Requests that hold a slot in this process. */
  readonly running: number;
}

export interface ConcurrencyLimitGuard extends Tunable<'concurrencyLimit'> {
  status(): ConcurrencyLimitStatus;
  top(): TopReport;
}

export interface ShedStatus {
  readonly running: number;
  readonly queued: number;
  /** Null while nothing limits it. */
  readonly concurrencyLimit: number | null;
}

export interface ShedGuard extends Tunable<'shed'> {
  status(): ShedStatus;
}

/** One of the application's own queues. `depth` is the application's code, and may throw. */
export interface QueueGuard {
  readonly kind: 'queue';
  readonly name: string;
  readonly capacity: number | undefined;
  depth(): number;
}

export interface PoolHolder {
  /** A route's name in status, such as `GET /orders/:id` or `JOB`; `background`; or `direct` for use of the pool without `postgres()`. */
  readonly name: string;
  readonly connections: number;
  /** How long it has had its oldest connection. 0 for `direct`. */
  readonly longestMs: number;
}

export interface PoolStatus {
  /** The pool's `max`, or less while the server grants less. */
  readonly size: number;
  readonly inUse: number;
  /** Calls and handlers that wait for a connection. */
  readonly waiting: number;
  /** Sorted by the number of connections, largest first. */
  readonly holders: readonly PoolHolder[];
  /** The name of every `postgres()` on it. */
  readonly policies: readonly string[];
}

/** A `pg` pool, named after the first `postgres()` on it. */
export interface PoolGuard {
  readonly kind: 'pool';
  readonly name: string;
  status(): PoolStatus;
}

export interface GuardByKind {
  client: DependencyGuard<'client'>;
  policy: DependencyGuard<'policy'>;
  limit: LimitGuard;
  concurrencyLimit: ConcurrencyLimitGuard;
  shed: ShedGuard;
  feature: Tunable<'feature'>;
  /** `fullness` is from 0 to 1, and undefined unless keys are kept in memory. */
  idempotency: { readonly kind: 'idempotency'; readonly name: string; readonly fullness: number | undefined };
  queue: QueueGuard;
  pool: PoolGuard;
}

export type GuardKind = keyof GuardByKind;

export type Guard = GuardByKind[GuardKind];

/** Names become metric labels, so their number is bounded. */
const MAX_GUARDS = 1000;

/** Everything with a name in one instance. Metrics and the control API read their state from here. */
export class Guards {
  readonly #onAdded: (guard: Guard) => void;
  readonly #all = new Map<string, Guard>();

  constructor(onAdded: (guard: Guard) => void) {
    this.#onAdded = onAdded;
  }

  add(guard: Guard): void {
    const { kind, name } = guard;
    if (this.find(kind, name)) {
      throw new ConfigError(`The ${kind} name "${name}" is already in use. Pick another name, or reuse the first one.`);
    }
    if (this.#all.size >= MAX_GUARDS) {
      throw new ConfigError(
        `The ${kind} "${name}" is one more than the ${MAX_GUARDS} names an instance can hold. Create each once, at start-up.`,
      );
    }
    this.#all.set(`${kind}:${name}`, guard);
    this.#onAdded(guard);
  }

  find<Kind extends GuardKind>(kind: Kind, name: string): GuardByKind[Kind] | undefined {
    return this.#all.get(`${kind}:${name}`) as GuardByKind[Kind] | undefined;
  }

  of<Kind extends GuardKind>(...kinds: Kind[]): GuardByKind[Kind][] {
    return [...this.#all.values()].filter((guard): guard is GuardByKind[Kind] => kinds.includes(guard.kind as Kind));
  }
}
