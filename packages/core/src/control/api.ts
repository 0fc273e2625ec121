// What the control API sends and takes. Every time is in milliseconds since 1970.
import type { ConcurrencyLimitStatus, DependencyStatus, LimitStatus, PoolStatus, ShedStatus } from '../guards.ts';
import type { CallingNow, TopClient, TopReport } from '../limits/top-clients.ts';
import type { DependencyKind } from '../records.ts';
import type { FaultSettings, LimitSettings, PolicySettings, SettingsByKind, ShedSettings } from '../settings.ts';

/** One line of the audit trail. */
export interface AuditEntry {
  /** An override keeps its ID when it is undone or expires. */
  readonly id: string;
  /** `clear` emptied one client's count. */
  readonly action: 'set' | 'undo' | 'expire' | 'clear';
  /** Such as `limits.api.limit`. */
  readonly path: string;
  /** What the override sets. Null in an undo that found none here; it still ends any on other instances. */
  readonly value: unknown;
  /** What the setting was before it. Null where there is no one value, as for a limit given by a function. */
  readonly previous: unknown;
  readonly who: string;
  readonly reason: string;
  readonly at: number;
  readonly expiresAt: number;
  /** Whose count a `clear` emptied: an address, or `key:` and the digest of any other key. */
  readonly client?: string;
}

/** The last minute, in counts. */
export interface DependencyActivity {
  readonly calls: number;
  /** Sent, and not answered. */
  readonly failed: number;
  /** Not sent. */
  readonly rejected: number;
  readonly retries: number;
  readonly hedges: number;
  readonly timeouts: number;
  readonly fallbacks: number;
  /** The caller disconnected after waiting longer than the usual latency. */
  readonly abandoned: number;
  /** Answered with 401 or 403. */
  readonly denied: number;
  /** Of those not sent, the ones for which `auth` gave no token. */
  readonly withoutToken: number;
  /** Answered after far longer than usual. This and the next are missing where there were none. */
  readonly slow?: number;
  /** Answered with 429. */
  readonly throttled?: number;
}

/** Whether the last minute's failures or rejections are still going on. Missing when there were none. */
export interface Course {
  /** About how long ago the latest were. */
  readonly agoMs: number;
  /** Enough has gone well since to rule out luck. */
  readonly hasEnded: boolean;
}

export interface DependencyReport extends DependencyStatus {
  readonly kind: DependencyKind;
  readonly name: string;
  readonly settings: PolicySettings;
  readonly lastMinute: DependencyActivity;
  readonly course?: Course;
  /** Calls in flight that have waited far longer than the usual latency. */
  readonly stuck: number;
  /** The longest of those waits. */
  readonly longestMs: number;
  /** How many of the latest answers were 401 or 403. */
  readonly deniedInARow: number;
  /** Calls answered in the last ten seconds. This and the rest are missing from 0.2.0. */
  readonly answeredLately?: number;
  /** When its calls began to fail or be slow. Cleared by 20 good calls in a row. */
  readonly troubledSince?: number | undefined;
  /** The three endpoints with the most calls that failed, were slow or hang. */
  readonly troubled?: readonly { readonly endpoint: string; readonly count: number; readonly answeredLately: number }[];
  /** How many calls it answered in the latest two seconds that had a 429. */
  readonly quota?: number | undefined;
  /** Its own failing dependencies, where it has named them in the last minute. */
  readonly beyond?: readonly string[];
}

export interface LimitReport extends LimitStatus {
  readonly name: string;
  readonly settings: LimitSettings;
  readonly lastMinute: {
    readonly allowed: number;
    readonly refused: number;
    readonly observed: number;
    /** Of those refused, how many were refused because the store was unavailable. */
    readonly unavailable: number;
  };
  readonly course?: Course;
}

export interface ConcurrencyLimitReport extends ConcurrencyLimitStatus {
  readonly name: string;
  readonly settings: SettingsByKind['concurrencyLimit'];
  readonly lastMinute: LimitReport['lastMinute'];
  readonly course?: Course;
}

export interface ShedReport extends ShedStatus {
  readonly name: string;
  readonly settings: ShedSettings;
  /** `low` and `normal` are those shed at each priority, and are missing where there were none. */
  readonly lastMinute: {
    readonly admitted: number;
    readonly shed: number;
    readonly low?: number;
    readonly normal?: number;
  };
  readonly course?: Course;
}

/** One of the application's own queues. */
export interface QueueReport {
  readonly name: string;
  /** Null when it could not be read. */
  readonly depth: number | null;
  readonly capacity: number | null;
}

export interface FeatureReport {
  readonly name: string;
  readonly settings: SettingsByKind['feature'];
}

/** How the console finds and names the guards of one kind. */
export interface KindSummary {
  /** The field of an instance's report that lists them. In a list that kinds share, each entry has a `kind`. */
  readonly list: string;
  readonly title: string;
}

/** Two seconds of incoming requests, ending at `at`. Times with no requests have no point. */
export type TrafficPoint = readonly [
  at: number,
  requests: number,
  /** 5xx replies other than shedding, and requests that were marked as failed. */
  errors: number,
  /** Refused by a limit or shed. */
  refused: number,
  /** Of the requests that were not refused; null when there were none. */
  p50Ms: number | null,
  p99Ms: number | null,
  /** The caller disconnected after waiting longer than the usual latency. */
  abandoned: number,
];

/** A route whose requests are hanging, or whose callers gave up on them in the last minute. */
export interface LateRoute {
  /** Such as `GET /orders/:id`, or with an operation `POST /graphql GetCart`. */
  readonly route: string;
  /** Waiting now. */
  readonly stuck: number;
  readonly longestMs: number;
}

/**
 * How a request went badly. `stuck`: it is still waiting, far past the usual latency. `abandoned`: its caller
 * disconnected after such a wait. `left`: its caller disconnected sooner. `slow`: it ended, far later than usual.
 * `denied`: it got 401 or 403.
 */
export type HarmKind = 'failed' | 'refused' | 'denied' | 'stuck' | 'abandoned' | 'slow' | 'left';

/** Requests of one route that went badly in the same way, for the same cause. */
export interface Harm {
  readonly kind: HarmKind;
  /** A guard's path, such as `clients.stock`, or `hosts.` and an unguarded host. Empty where neither explains it. */
  readonly cause: string;
  /** In the last minute. */
  readonly count: number;
  /** In the last ten seconds. */
  readonly lately: number;
  readonly course?: Course | undefined;
}

/** The last minute of one route or operation. It holds no error's message, and no parameter. */
export interface RouteReport {
  /** Named as in `LateRoute`. */
  readonly route: string;
  /** The end of that name, where it is an operation's. */
  readonly operation?: string | undefined;
  readonly requests: number;
  /** Requests in the last ten seconds. */
  readonly lately: number;
  readonly p50Ms: number | null;
  readonly p99Ms: number | null;
  /** It has had too few responses to show its usual latency. */
  readonly isNew?: true | undefined;
  /** Requests that took over 500 ms, and were not slower than usual. Missing if there were none, or they have stopped. */
  readonly long?: number | undefined;
  /** The longest wait of a stuck request. */
  readonly longestMs: number;
  /** How long its handler blocked the event loop in the last ten seconds. */
  readonly blockedMs?: number | undefined;
  /** The commonest: a class such as `TypeError`, or else such as `status 500`. */
  readonly error?: { readonly type: string; readonly count: number } | undefined;
  /** Of a recent request, and of one that went badly if any did. */
  readonly correlationId: string | null;
  /** The worst eight. */
  readonly harms: readonly Harm[];
}

/** A host that requests or jobs call without a client. */
export interface UnguardedHost {
  /** Such as `api.example.com` or `10.0.0.7:8080`. `other` stands for all hosts past the cap. */
  readonly host: string;
  /** Calls that ended. `abandoned` were aborted after longer than an answer takes; `totalMs` is the time of all. */
  readonly lastMinute: Readonly<Record<'calls' | 'failed' | 'abandoned' | 'totalMs', number>>;
  /** The path of a client whose `baseUrl` has this host, and which these calls therefore bypass. */
  readonly bypasses?: string | undefined;
  readonly inFlight: number;
  /** The age of the oldest call in flight. */
  readonly oldestMs: number;
  /** Calls that have been waiting longer than an answer takes. */
  readonly stuck: number;
}

export interface MemoryUse {
  /** Null when it could not be read. */
  readonly residentBytes: number | null;
  readonly heapBytes: number;
  readonly heapLimitBytes: number;
}

export interface RecentEvent {
  readonly at: number;
  readonly level: 'info' | 'warning';
  readonly text: string;
}

export interface GuardLists {
  readonly dependencies: readonly DependencyReport[];
  readonly limits: readonly LimitReport[];
  readonly concurrencyLimits: readonly ConcurrencyLimitReport[];
  readonly sheds: readonly ShedReport[];
  readonly queues: readonly QueueReport[];
  readonly features: readonly FeatureReport[];
}

/** An override that is not in force as it was given. */
export interface Caveat {
  /** The override's. */
  readonly id: string;
  /** `ignored`: it has no effect. `capped`: another setting holds it down. */
  readonly kind: 'ignored' | 'capped';
  readonly inForce: unknown;
  /** Why, in a sentence. */
  readonly note: string;
}

export interface InstanceReport extends GuardLists {
  /** Host name, process ID and a random suffix. */
  readonly id: string;
  readonly startedAt: number;
  readonly reportedAt: number;
  /** It is shutting down. */
  readonly isDraining: boolean;
  /** `name` is what a drain names: its ID, or one that a cluster's workers share. Missing from 0.2.0. */
  readonly serving?: { readonly name: string; readonly isDrained: boolean; readonly takesRequests: boolean };
  readonly allowsFaults: boolean;
  readonly policyFile: { readonly file: string; readonly error: string | null } | null;
  /** The IDs of the overrides that this instance knows to be active. */
  readonly overrideIds: readonly string[];
  readonly caveats: readonly Caveat[];
  /** The application's `version` option. */
  readonly version: string | null;
  /** Missing where Redis lost an absent instance's report. */
  readonly memory?: MemoryUse;
  /** It runs on AWS Lambda, which freezes it between requests. */
  readonly freezesWhenIdle: boolean;
  /** The worst ten. */
  readonly lateRoutes: readonly LateRoute[];
  /** The worst twenty, then the busiest. Missing from 0.2.0. */
  readonly unguarded?: readonly UnguardedHost[];
  /** The hundred worst, then busiest. This and the next two are missing from 0.2.0. */
  readonly routes?: readonly RouteReport[];
  /** How long the event loop was blocked in the last ten seconds. */
  readonly blockedMs?: number;
  readonly pools?: readonly (PoolStatus & { readonly name: string })[];
  /** By each limit's path. Only while requests are going badly. */
  readonly callers?: Readonly<Record<string, CallingNow | undefined>> | undefined;
  /** The last five minutes, oldest first. */
  readonly traffic: readonly TrafficPoint[];
  /** The last 30, oldest first. */
  readonly events: readonly RecentEvent[];
  /** By each limit's path. Only in Redis, and only while somebody is asking for it. */
  readonly top?: Readonly<Record<string, TopReport>>;
  /** The endpoints or keys that each client or policy has called lately, by its path. Present only when `top` is. */
  readonly called?: Readonly<Record<string, readonly string[]>>;
}

export interface InstanceStatus extends InstanceReport {
  /** How old the report is, whatever its instance's clock says. Over 3 s, the instance was asked and did not answer. */
  readonly ageMs: number;
}

/** An instance that no longer reports, as it last reported. */
export interface AbsentInstance extends InstanceStatus {
  /**
   * `stopped`: it shut down gracefully. `silent`: it died, froze or lost Redis. `restarted`: it fell silent, and
   * another process then started on its host.
   */
  readonly state: 'stopped' | 'silent' | 'restarted';
  /** The ID of that process. */
  readonly replacedBy: string | null;
}

export interface FleetCaveat extends Caveat {
  /** The IDs of the instances where it holds. */
  readonly instances: readonly string[];
}

export interface ActiveOverride extends AuditEntry {
  /** What the setting becomes on undo or expiry. Null where there is no one value. */
  readonly undoTo: unknown;
  /** Of the client that it names, if the instance that answered knows one. */
  readonly label?: string | undefined;
  /** Empty when it is in force everywhere as given. */
  readonly caveats: readonly FleetCaveat[];
}

export type RedisState = 'none' | 'up' | 'down';

/** `GET /control/status` */
export interface ServiceStatus {
  readonly service: string;
  readonly now: number;
  readonly access: 'read' | 'write';
  /** Unless it is `up`, only the instance that answered is listed. */
  readonly redis: RedisState;
  /** The one that answered comes first. */
  readonly instances: readonly InstanceStatus[];
  /** Those of the last ten minutes, 100 at most: first those that did not shut down gracefully, then the latest. */
  readonly absent: readonly AbsentInstance[];
  /** How many instances were live when Redis was last reached. */
  readonly fleetSize: number;
  readonly overrides: readonly ActiveOverride[];
  readonly kinds: readonly KindSummary[];
}

/** A client or policy is named as `shipping`, or as `clients.shipping` when there is one of each. */
export type Command =
  | { readonly command: 'set'; readonly settings: Readonly<Record<string, unknown>> }
  | {
      readonly command: 'breaker';
      readonly name: string;
      readonly mode: 'open' | 'close' | 'auto';
      readonly endpoint?: string;
      readonly replica?: string;
    }
  /** `client` is an address, a key or a handle. */
  | { readonly command: 'limit'; readonly name: string; readonly limit: number; readonly client?: string }
  | { readonly command: 'scale'; readonly name: string; readonly scale: number }
  | { readonly command: 'retries' | 'feature'; readonly name: string; readonly enabled: boolean }
  | { readonly command: 'fault'; readonly name: string; readonly fault: Partial<FaultSettings> | false }
  /** `name` is such as `GET /search`. `share` of its requests are refused; by default, all. */
  | { readonly command: 'route'; readonly name: string; readonly enabled: boolean; readonly share?: number }
  /** `name` is an instance's ID, or its host's name. */
  | { readonly command: 'drain'; readonly name: string }
  /** Without `id` or `all`, the latest override. */
  | { readonly command: 'undo'; readonly id?: string; readonly all?: boolean };

export interface Attribution {
  readonly who?: string;
  readonly reason?: string;
}

/** `POST /control/changes` */
export type ChangeRequest = Command & Attribution & { readonly forMs?: number };

export interface Change {
  readonly id: string;
  readonly action: 'set' | 'undo';
  readonly path: string;
  readonly from: unknown;
  readonly to: unknown;
  /** Null for an undo. */
  readonly expiresAt: number | null;
  /** The override that this one replaces, or that is undone. */
  readonly replaces: AuditEntry | null;
  /** What the setting becomes on undo or expiry. For an undo, the same as `to`. */
  readonly undoTo: unknown;
  /** A change of the same setting, made at the same time through another instance, that won. */
  readonly lostTo?: AuditEntry | undefined;
  /** Empty when it is in force, as given, on every instance reached. */
  readonly caveats: readonly FleetCaveat[];
}

/** How far a change has got. */
export interface Reach {
  readonly redis: RedisState;
  /** Instances that have confirmed it, and do not ignore it. */
  readonly applied: readonly string[];
  /** Instances of the last ten minutes that missed it, unless they shut down gracefully or were replaced. */
  readonly pending: readonly string[];
  /** For each of those that had stopped reporting, how long ago it last did. */
  readonly silentMs: Readonly<Record<string, number>>;
  /** The same, in a sentence. */
  readonly summary: string;
}

export interface ChangeResult {
  readonly service: string;
  /** Empty when things already were as asked. It still ends an earlier override that only other instances have. */
  readonly changes: readonly Change[];
  /** A sentence for each name in it that no instance has seen. The summary has them too. */
  readonly unseen?: readonly string[];
  readonly reach: Reach;
}

/** `POST /control/counts` */
export interface CountRequest extends Attribution {
  readonly limit: string;
  /** An address, what the limit's `keyGenerator` returns, or a handle. */
  readonly client: string;
  readonly clear?: boolean;
}

/** The count as it was before any clearing. */
export interface CountResult {
  readonly service: string;
  readonly limit: string;
  /** Its handle. */
  readonly client: string;
  /** Null when a count was cleared that this instance could not read. */
  readonly used: number | null;
  /** The client's limit. Null when a function gives it, and no instance knows this client's. */
  readonly quota: number | null;
  readonly remaining: number | null;
  readonly resetMs: number;
  /** What is left of a lockout. */
  readonly lockedOutMs: number;
  /** `quota` is unknown, so the bucket's figures are worked out from the lowest limit that any client has. */
  readonly isEstimate: boolean;
  /** It holds many clients, and has no count of its own. */
  readonly isSubnet?: true | undefined;
  /** The override that holds its limit at 0. */
  readonly blockedBy?: AuditEntry | undefined;
  readonly isCleared: boolean;
  /** Null for a look-up. */
  readonly reach: Reach | null;
}

/** `POST /control/top`, with the name of a `limit`. */
export interface TopResult {
  readonly service: string;
  /** Such as `limits.api`. */
  readonly path: string;
  /** Unless it is `up`, only the instance that answered is counted. */
  readonly redis: RedisState;
  /** How many are counted. */
  readonly instances: number;
  /** The IDs of live instances that did not answer. */
  readonly missing: readonly string[];
  /** The counts go back at most this far. */
  readonly spanMs: number;
  readonly requests: number;
  readonly refused: number;
  /** How many clients make up most of each. */
  readonly spread: Readonly<Record<'requests' | 'refused', 'none' | 'one' | 'few' | 'many'>>;
  /** The same, in sentences. */
  readonly summary: string;
  readonly busiest: readonly TopClient[];
  readonly mostRefused: readonly TopClient[];
}

/** `GET /control/audit`, newest first. */
export interface AuditResult {
  readonly redis: RedisState;
  /** `forMs` is how long a `set` was to last, and null for other actions. */
  readonly entries: readonly (AuditEntry & { readonly forMs: number | null })[];
}
