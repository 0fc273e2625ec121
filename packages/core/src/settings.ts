// Settings as guards receive them: checked, merged and with every default filled in.

export type Jitter = 'full' | 'equal' | 'decorrelated' | 'none';

export interface RetrySettings {
  readonly attempts: number;
  readonly baseMs: number;
  readonly maxMs: number;
  readonly jitter: Jitter;
  readonly budget: boolean;
}

/** One of `consecutiveFailures`, `failures` and `failureRatio` is set; the last two come with one window. */
export interface BreakerSettings {
  readonly consecutiveFailures?: number;
  readonly failures?: number;
  readonly failureRatio?: number;
  readonly windowCalls?: number;
  readonly windowMs?: number;
  readonly minCalls?: number;
  readonly slowCallMs?: number;
  readonly openMs: number;
  readonly probes: number;
}

export type BreakerMode = 'auto' | 'open' | 'closed';

export interface BulkheadSettings {
  readonly concurrency: number;
  readonly queue: number;
}

export interface PaceSettings {
  readonly limit: number;
  readonly windowMs: number;
}

export type FaultKind = 'latency' | 'error' | 'reset';

export interface FaultSettings {
  readonly kind: FaultKind;
  readonly ratio: number;
  readonly latencyMs: number;
  readonly status: number;
}

export interface PolicySettings {
  readonly timeoutMs: number;
  readonly deadlineMs: number;
  readonly retry: RetrySettings | false;
  readonly breaker: BreakerSettings | false;
  readonly breakerMode: BreakerMode;
  readonly bulkhead: BulkheadSettings | false;
  /** Without `afterMs`, the delay follows the dependency's own latency. */
  readonly hedge: { readonly afterMs?: number } | false;
  readonly pace: PaceSettings | false;
  readonly fault: FaultSettings | false;
}

export interface ClientSettings extends PolicySettings {
  readonly staleIfErrorMs: number | false;
  readonly maxResponseBytes: number;
  readonly maxRedirects: number;
}

export type Algorithm = 'sliding-window' | 'fixed-window' | 'token-bucket' | 'leaky-bucket';

export type StoreFailureMode = 'local' | 'allow' | 'refuse';

export interface LimitSettings {
  /** Undefined while a function in code gives it for each request. */
  readonly limit: number | undefined;
  readonly windowMs: number;
  readonly algorithm: Algorithm;
  /** Undefined means the same as the limit. */
  readonly burst: number | undefined;
  readonly maxWaitMs: number;
  /** Undefined while a function in code gives it for each request. */
  readonly cost: number | undefined;
  readonly mode: 'enforce' | 'observe';
  readonly onStoreFailure: StoreFailureMode;
  readonly maxKeys: number;
}

export interface ShedSettings {
  readonly mode: 'enforce' | 'off';
  readonly maxConcurrency: number | undefined;
  readonly maxWaitMs: number;
  /** Requests below this priority are refused whatever the load. */
  readonly minPriority: 'low' | 'normal' | 'critical';
}

export interface FeatureSettings {
  readonly enabled: boolean;
}

export interface SettingsByKind {
  client: ClientSettings;
  policy: PolicySettings;
  limit: LimitSettings;
  shed: ShedSettings;
  feature: FeatureSettings;
}

/** The kinds of guard whose settings can change while running. */
export type TunableKind = keyof SettingsByKind;
