import {
  type BreakerSettings,
  type ClientSettings,
  ConfigError,
  type LimitSettings,
  type PaceSettings,
  type PolicySettings,
  type RetrySettings,
  type SettingsByKind,
  type ShedSettings,
  type TunableKind,
} from '@muruna/core';
import { type Layer, latest, mergeGroup } from './merge.ts';

function resolveRetry(given: Layer): RetrySettings {
  const { baseMs = 100, maxMs = Math.max(2000, baseMs) } = given as Partial<RetrySettings>;
  return { attempts: 3, jitter: 'full', budget: true, ...given, baseMs, maxMs };
}

function resolveBreaker(given: Partial<BreakerSettings>): BreakerSettings {
  const common = { openMs: 5000, probes: 3, ...given };
  if (given.consecutiveFailures !== undefined) {
    const stray = (['windowCalls', 'windowMs', 'minCalls'] as const).find((key) => given[key] !== undefined);
    if (stray) throw new ConfigError(`breaker.${stray} has no meaning with consecutiveFailures. Remove one of them.`);
    return common;
  }
  if (given.failures !== undefined && given.minCalls !== undefined) {
    throw new ConfigError('breaker.minCalls has no meaning with failures. Remove it, or use failureRatio.');
  }
  const needed = given.failures === undefined ? 'minCalls' : 'failures';
  const windowCalls =
    given.windowMs === undefined ? (given.windowCalls ?? Math.max(100, given[needed] ?? 0)) : undefined;
  if ((given[needed] ?? 0) > (windowCalls ?? Infinity)) {
    throw new ConfigError(
      `breaker.${needed} is above windowCalls, so it could never open. Lower it, or raise windowCalls.`,
    );
  }
  const ratio = given.failures === undefined ? { failureRatio: 0.5, minCalls: Math.min(20, windowCalls ?? 20) } : {};
  return { ...ratio, ...(windowCalls && { windowCalls }), ...common };
}

function resolvePace({ limit, windowMs }: Partial<PaceSettings>): PaceSettings {
  if (limit === undefined || windowMs === undefined) {
    throw new ConfigError('pace needs both limit and windowMs, such as { limit: 100, windowMs: 1000 }.');
  }
  return { limit, windowMs };
}

function resolvePolicy(layers: readonly Layer[], isRetriedByDefault: boolean): PolicySettings {
  const timeoutMs = latest<number>(layers, 'timeoutMs') ?? 2000;
  const retry = mergeGroup(layers, 'retry', isRetriedByDefault);
  const breaker = mergeGroup(layers, 'breaker', true);
  const bulkhead = mergeGroup(layers, 'bulkhead', true);
  const pace = mergeGroup(layers, 'pace', false);
  const fault = latest<Layer | false>(layers, 'fault') ?? false;
  return {
    timeoutMs,
    deadlineMs: latest(layers, 'deadlineMs') ?? 5 * timeoutMs,
    retry: retry && resolveRetry(retry),
    breaker: breaker && resolveBreaker(breaker),
    breakerMode: latest(layers, 'breakerMode') ?? 'auto',
    bulkhead: bulkhead && { concurrency: 256, queue: 1024, ...bulkhead },
    hedge: mergeGroup(layers, 'hedge', false),
    pace: pace && resolvePace(pace),
    fault: fault && { kind: 'error', ratio: 1, latencyMs: 1000, status: 503, ...fault },
  };
}

function resolveClient(layers: readonly Layer[]): ClientSettings {
  return {
    ...resolvePolicy(layers, true),
    staleIfErrorMs: latest<number>(layers, 'staleIfErrorMs') || false,
    maxResponseBytes: latest(layers, 'maxResponseBytes') ?? 32 * 1024 * 1024,
    maxRedirects: latest(layers, 'maxRedirects') ?? 5,
  };
}

function resolveLimit(layers: readonly Layer[]): LimitSettings {
  const limit = latest(layers, 'limit');
  const cost = latest(layers, 'cost') ?? 1;
  if (limit === undefined) throw new ConfigError('limit is missing. Give the number of requests allowed in windowMs.');
  if (latest(layers, 'store') !== undefined) {
    const ours = ['algorithm', 'burst', 'maxWaitMs', 'cost', 'maxKeys'].find(
      (key) => latest(layers, key) !== undefined,
    );
    if (ours) throw new ConfigError(`${ours} needs Muruna's own store. Remove it, or remove store.`);
  }
  return {
    limit: typeof limit === 'number' ? limit : undefined,
    windowMs: latest(layers, 'windowMs') ?? 60_000,
    algorithm: latest(layers, 'algorithm') ?? 'sliding-window',
    burst: latest(layers, 'burst'),
    maxWaitMs: latest(layers, 'maxWaitMs') ?? 5000,
    cost: typeof cost === 'number' ? cost : undefined,
    mode: latest(layers, 'mode') ?? 'enforce',
    onStoreFailure: latest(layers, 'onStoreFailure') ?? 'local',
    maxKeys: latest(layers, 'maxKeys') ?? 1_000_000,
  };
}

function resolveShed(layers: readonly Layer[]): ShedSettings {
  return {
    mode: latest(layers, 'mode') ?? 'enforce',
    maxConcurrency: latest(layers, 'maxConcurrency'),
    maxWaitMs: latest(layers, 'maxWaitMs') ?? 100,
    minPriority: latest(layers, 'minPriority') ?? 'low',
  };
}

const RESOLVERS: { [Kind in TunableKind]: (layers: readonly Layer[]) => SettingsByKind[Kind] } = {
  client: resolveClient,
  policy: (layers) => resolvePolicy(layers, false),
  limit: resolveLimit,
  shed: resolveShed,
  feature: (layers) => ({ enabled: latest(layers, 'enabled') ?? true }),
};

/** Merges layers, later winning, over the defaults. Throws a `ConfigError` when they make no sense together. */
export function resolveSettings<Kind extends TunableKind>(kind: Kind, layers: readonly Layer[]): SettingsByKind[Kind] {
  return RESOLVERS[kind](layers);
}
