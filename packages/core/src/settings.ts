// The settings that can be given in code, in the policy file or live.
import { BREAKER_SETTING } from './breaker-settings.ts';
import { ConfigError } from './errors.ts';
import { handleOf } from './limits/handle.ts';
import {
  amount,
  byName,
  count,
  duration,
  durationOrOff,
  flag,
  group,
  oneOf,
  type Resolved,
  share,
  wholeGroup,
} from './setting.ts';
import { originOf } from './urls.ts';

export type { BreakerRule, BreakerSettings } from './breaker-settings.ts';

const RETRY = {
  /** The most attempts, including the first. Default 3. */
  attempts: count(1, 100).default(3),
  /** The wait before the first retry, doubled for each later one. Default 100. */
  baseMs: duration(0).default(100),
  /** The longest wait between attempts. Default 2000, or baseMs if that is more. */
  maxMs: duration(0).default(({ baseMs }: { baseMs: number }) => Math.max(2000, baseMs)),
  /** How waits are randomised. Default full. */
  jitter: oneOf('full', 'equal', 'decorrelated', 'none').default('full'),
  /** Limits retries while they keep failing. Default true. */
  budget: flag().default(true),
};

const BULKHEAD = {
  /** Attempts that may run at once. Default 256. */
  concurrency: count(1, 1_000_000).default(256),
  /** Calls that may wait for a slot. Default 1024. */
  queue: count(0, 1_000_000).default(1024),
};

const HEDGE = {
  /** When to send the second attempt. Default: 1.5 × the recent 95th percentile. */
  afterMs: duration(),
};

const required =
  (message: string) =>
  (value: number | undefined): number => {
    if (value === undefined) throw new ConfigError(message);
    return value;
  };
const neededForPace = required('pace needs both limit and windowMs, such as { limit: 100, windowMs: 1000 }.');

const PACE = {
  /** Attempts allowed per windowMs. */
  limit: count(1, 1_000_000_000).transform(neededForPace),
  /** The quota's time window. */
  windowMs: duration().transform(neededForPace),
};

const FAULT = {
  kind: oneOf('latency', 'error', 'reset').default('error'),
  ratio: share().default(1),
  latencyMs: duration(1, 600_000).default(1000),
  status: count(400, 599).default(503),
};

/** Only an override can inject a fault, so a fault always expires. */
export const FAULT_SETTINGS = { fault: wholeGroup(FAULT) };

export const POLICY_SETTINGS = {
  /** The longest that one attempt may take. Default 2000. */
  timeoutMs: duration().default(2000),
  /** The longest that a whole call may take, waits included. Default 5 × timeoutMs. */
  deadlineMs: duration().default(({ timeoutMs }: { timeoutMs: number }) => 5 * timeoutMs),
  /** Tries a failed call again. On by default for a client, off for a policy. */
  retry: group(RETRY, 'off'),
  /** Stops calling a dependency that is failing. On by default. */
  breaker: BREAKER_SETTING,
  /** Forces the breaker open or closed. Default auto. */
  breakerMode: oneOf('auto', 'open', 'closed').default('auto'),
  /** Forces the breakers of single endpoints, by name, such as { "GET /track/:id": "open" }. */
  endpointModes: byName(oneOf('auto', 'open', 'closed')),
  /** Limits concurrent calls. On by default. */
  bulkhead: group(BULKHEAD, 'on'),
  /** Sends a second attempt if a repeatable call is slow. Off by default. */
  hedge: group(HEDGE, 'off'),
  /** Delays calls to fit a dependency's quota. Off by default. */
  pace: group(PACE, 'off'),
};

const CLIENT_ONLY = {
  /** spread prefers the replica that is quicker and less busy; failover prefers the first that works. Default spread. */
  balance: oneOf('spread', 'failover').default('spread'),
  /** Leaves single replicas out (open) or keeps them in (closed), such as { "http://10.0.0.7:4000": "open" }. */
  replicaModes: byName(oneOf('auto', 'open', 'closed'), originOf),
  /** The oldest copy of a GET that may be served when the dependency fails. Off by default. */
  staleIfErrorMs: durationOrOff().transform((ms) => ms || false),
  /** The longest silence in a streamed body. Default: timeoutMs, and at least 60000 for an event stream. */
  idleTimeoutMs: duration(),
  /** The largest response, after decompression. Default 32 MiB. */
  maxResponseBytes: count(1, 2 ** 31 - 1).default(32 * 1024 * 1024),
  /** Redirects followed in one attempt. Default 5. */
  maxRedirects: count(0, 20).default(5),
};

export const CLIENT_SETTINGS: typeof POLICY_SETTINGS & typeof CLIENT_ONLY = {
  ...POLICY_SETTINGS,
  retry: group(RETRY, 'on'),
  ...CLIENT_ONLY,
};

/** Code may give a function instead, to be asked for each request. The setting is then undefined. */
const unlessFunction = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

const MAX_OWN_LIMITS = 1000;

function fewEnough(limits: Readonly<Record<string, number>>): Readonly<Record<string, number>> {
  if (Object.keys(limits).length <= MAX_OWN_LIMITS) return limits;
  throw new ConfigError(`perClient can hold ${MAX_OWN_LIMITS} clients. For more, make limit a function.`);
}

export const LIMIT_SETTINGS = {
  /** Requests, or units of cost, allowed in windowMs. */
  limit: amount()
    .transform(required('limit is missing. Give the number of requests allowed in windowMs.'))
    .transform(unlessFunction),
  /** Multiplies every caller's limit and burst. 0.5 halves them. */
  scale: amount(),
  /** The highest limit that any caller gets, after scale. */
  ceiling: amount(),
  /** Limits for single callers, by address, subnet, rate-limit key or ID from top. They ignore scale and ceiling. 0 blocks. */
  perClient: byName(amount(), handleOf).transform(fewEnough),
  /** The limit's time window. Default 60000. */
  windowMs: duration().default(60_000),
  /** How requests are counted. Default sliding-window. */
  algorithm: oneOf('sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket').default('sliding-window'),
  /** The most that a token bucket holds. Default: limit. */
  burst: count(1, 1_000_000_000_000),
  /** The longest that a leaky bucket delays a request. Default 5000. */
  maxWaitMs: duration(0).default(5000),
  /** What one request uses. Default 1. */
  cost: amount().default(1).transform(unlessFunction),
  /** How long a caller that goes over the limit is locked out. Default 0. */
  blockMs: duration(0).default(0),
  /** observe only counts what it would reject. Default enforce. */
  mode: oneOf('enforce', 'observe').default('enforce'),
  /** What to do while Redis is down. Default local. */
  onStoreFailure: oneOf('local', 'allow', 'refuse').default('local'),
  /** The most callers kept in one process's memory. Default 1000000. */
  maxKeys: count(1, 10_000_000).default(1_000_000),
};

export const CONCURRENCY_LIMIT_SETTINGS = {
  /** Requests that one caller may have in progress, over all instances. */
  limit: count(0, 1_000_000)
    .transform(required('limit is missing. Give the number of requests that a client may have in progress.'))
    .transform(unlessFunction),
  /** Multiplies every caller's limit. 0.5 halves it. */
  scale: amount(),
  /** The highest limit that any caller gets, after scale. */
  ceiling: count(0, 1_000_000),
  /** Limits for single callers, by address, subnet, rate-limit key or ID from top. They ignore scale and ceiling. 0 blocks. */
  perClient: byName(count(0, 1_000_000), handleOf).transform(fewEnough),
  /** How long a handler keeps its slot after its caller disconnects. Default 30000. */
  maxAbandonedMs: duration(0).default(30_000),
  /** observe only counts what it would reject. Default enforce. */
  mode: LIMIT_SETTINGS.mode,
  /** What to do while Redis is down. Default local. */
  onStoreFailure: LIMIT_SETTINGS.onStoreFailure,
};

export const SHED_SETTINGS = {
  /** off lets every request through. Default enforce. */
  mode: oneOf('enforce', 'off').default('enforce'),
  /** The most requests in the handlers at once, streams included. Default: only the adaptive limit. */
  maxConcurrency: count(1, 1_000_000),
  /** The longest wait to be admitted; ten times this while an overload is brief. Default 100. */
  maxWaitMs: duration().default(100),
  /** Lower priorities are always rejected. Default low. */
  minPriority: oneOf('low', 'normal', 'critical').default('low'),
};

export const FEATURE_SETTINGS = {
  /** Whether the feature or job is on. Default true. */
  enabled: flag().default(true),
};

export interface DeclarationsByKind {
  client: typeof CLIENT_SETTINGS & typeof FAULT_SETTINGS;
  policy: typeof POLICY_SETTINGS & typeof FAULT_SETTINGS;
  limit: typeof LIMIT_SETTINGS;
  concurrencyLimit: typeof CONCURRENCY_LIMIT_SETTINGS;
  shed: typeof SHED_SETTINGS;
  feature: typeof FEATURE_SETTINGS;
}

/** The kinds of guard whose settings can change while running. */
export type TunableKind = keyof DeclarationsByKind;
type ResolvedByKind = { [Kind in TunableKind]: Resolved<DeclarationsByKind[Kind]> };
/** An interface, so that code which is generic in the kind still sees each setting's type. */
export interface SettingsByKind extends ResolvedByKind {}

export type ClientSettings = SettingsByKind['client'];
export type PolicySettings = SettingsByKind['policy'];
export type LimitSettings = SettingsByKind['limit'] & {
  /** The limit that `burst` was given for, while an override lowers it. */
  readonly loweredFrom?: number;
};
export type ConcurrencyLimitSettings = SettingsByKind['concurrencyLimit'];
export type ShedSettings = SettingsByKind['shed'];
export type RetrySettings = Resolved<typeof RETRY>;
export type BulkheadSettings = Resolved<typeof BULKHEAD>;
export type PaceSettings = Resolved<typeof PACE>;
export type FaultSettings = Resolved<typeof FAULT>;
export type BreakerMode = PolicySettings['breakerMode'];
export type FaultKind = FaultSettings['kind'];
export type Algorithm = LimitSettings['algorithm'];
export type StoreFailureMode = LimitSettings['onStoreFailure'];
