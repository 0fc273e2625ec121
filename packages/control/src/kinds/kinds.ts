import {
  CLIENT_SETTINGS,
  CONCURRENCY_LIMIT_SETTINGS,
  type ConcurrencyLimitReport,
  ConfigError,
  commonQuota,
  FEATURE_SETTINGS,
  type FeatureReport,
  type GuardByKind,
  LIMIT_SETTINGS,
  type LimitReport,
  type LimitSettings,
  type LimitVerdict,
  POLICY_SETTINGS,
  type QueueReport,
  SHED_SETTINGS,
  type ShedReport,
  type TunableKind,
} from '@muruna/core';
import { ADMITTED } from '../verdict/load.ts';
import { dependency } from './dependency.ts';
import type { Descriptor } from './descriptor.ts';

type LimitCount = keyof LimitReport['lastMinute'];

const COUNTED_AS: Record<LimitVerdict, LimitCount> = {
  allowed: 'allowed',
  delayed: 'allowed',
  refused: 'refused',
  unavailable: 'refused',
  observed: 'observed',
};

function countDecisions(
  event: 'limit' | 'concurrencyLimit',
): Pick<Descriptor<never, never, LimitCount>, 'counts' | 'count' | 'trouble'> {
  return {
    counts: ['allowed', 'refused', 'observed', 'unavailable'],
    count: (events, add) =>
      events.on(event, ({ name, verdict }) => {
        add(name, COUNTED_AS[verdict]);
        if (verdict === 'unavailable') add(name, verdict);
      }),
    trouble: ({ allowed, refused }) => ({ all: allowed + refused, bad: refused }),
  };
}

const DECISION_COLUMNS: Descriptor<never, LimitReport | ConcurrencyLimitReport>['columns'] = {
  MODE: ({ settings }) => settings.mode,
  ALLOWED: ({ lastMinute }) => lastMinute.allowed,
  REFUSED: ({ settings, lastMinute }) =>
    settings.mode === 'observe' ? `would refuse ${lastMinute.observed}` : lastMinute.refused,
};

function showQuota({ settings }: LimitReport | ConcurrencyLimitReport): string | number {
  const { scale, ceiling } = settings;
  const changes = `${scale === undefined ? '' : ` × ${scale}`}${ceiling === undefined ? '' : `, at most ${ceiling}`}`;
  return commonQuota(settings) ?? `per request${changes}`;
}

const limit: Descriptor<GuardByKind['limit'], LimitReport, LimitCount> = {
  list: 'limits',
  title: 'Rate limits',
  heading: 'LIMIT',
  settings: LIMIT_SETTINGS,
  check(isGiven): void {
    const ours = isGiven('store') && ['algorithm', 'burst', 'maxWaitMs', 'cost', 'blockMs', 'maxKeys'].find(isGiven);
    if (ours) throw new ConfigError(`${ours} needs Muruna's own store. Remove it, or remove store.`);
  },
  adjust({ limit, burst }: LimitSettings, configured: LimitSettings, isOverridden): object {
    const isLowered = limit !== undefined && limit < (configured.limit ?? 0);
    return isLowered && burst !== undefined && !isOverridden('burst') ? { loweredFrom: configured.limit } : {};
  },
  status: (guard) => guard.status(),
  ...countDecisions('limit'),
  columns: {
    QUOTA: (report, show) => `${showQuota(report)} / ${show.duration(report.settings.windowMs)}`,
    ALGORITHM: ({ settings }) => settings.algorithm,
    ...DECISION_COLUMNS,
  },
  queues: ({ settings, waiting }) => [settings.algorithm === 'leaky-bucket' && ['leaky bucket', waiting, '']],
};

const concurrencyLimit: Descriptor<GuardByKind['concurrencyLimit'], ConcurrencyLimitReport, LimitCount> = {
  list: 'concurrencyLimits',
  title: 'Concurrency limits',
  heading: 'CONCURRENCY LIMIT',
  settings: CONCURRENCY_LIMIT_SETTINGS,
  status: (guard) => guard.status(),
  ...countDecisions('concurrencyLimit'),
  columns: {
    'PER CLIENT': showQuota,
    RUNNING: ({ running }) => running,
    ...DECISION_COLUMNS,
  },
};

const shed: Descriptor<GuardByKind['shed'], ShedReport, keyof ShedReport['lastMinute']> = {
  list: 'sheds',
  title: 'Load shedding',
  heading: 'SHED',
  settings: SHED_SETTINGS,
  status: (guard) => guard.status(),
  counts: ['admitted', 'shed'],
  trouble: ({ admitted, shed }) => ({ all: admitted + shed, bad: shed }),
  count: (events, add) =>
    events.on('shed', ({ name, verdict, priority }) => {
      add(name, verdict === 'admitted' ? verdict : 'shed');
      if (verdict !== 'admitted' && priority !== 'critical') add(name, priority);
    }),
  columns: {
    MODE: ({ settings }) => settings.mode,
    ADMITS: ({ settings }) => ADMITTED[settings.minPriority],
    RUNNING: ({ running, concurrencyLimit }) =>
      concurrencyLimit === null ? running : `${running} / ${concurrencyLimit}`,
    ADMITTED: ({ lastMinute }) => lastMinute.admitted,
    SHED: ({ lastMinute }) => lastMinute.shed,
  },
  queues: ({ queued }) => [['shed', queued, '']],
};

const queue: Descriptor<GuardByKind['queue'], QueueReport> = {
  list: 'queues',
  title: 'Queues',
  heading: 'QUEUE',
  status: (guard) => ({ depth: depthOf(guard), capacity: guard.capacity ?? null }),
  queues: ({ depth, capacity }) => [['application', depth ?? 'unreadable', capacity ?? '']],
};

function depthOf(guard: GuardByKind['queue']): number | null {
  try {
    const depth: unknown = guard.depth();
    // Nobody awaits an async `depth`, so its rejection would end the process.
    if (depth instanceof Promise) depth.catch(() => undefined);
    return Number.isFinite(depth) ? (depth as number) : null;
  } catch {
    return null;
  }
}

const feature: Descriptor<GuardByKind['feature'], FeatureReport> = {
  list: 'features',
  title: 'Features and jobs',
  heading: 'FEATURE',
  settings: FEATURE_SETTINGS,
  columns: { STATE: ({ settings }) => (settings.enabled ? 'on' : 'off') },
};

type ReportedKind = TunableKind | 'queue';

/** Every kind of guard that status reports, in the order that it is shown. */
export const KINDS: Record<ReportedKind, Descriptor> = {
  client: dependency('client', 'clients', CLIENT_SETTINGS),
  policy: dependency('policy', 'policies', POLICY_SETTINGS),
  limit,
  concurrencyLimit,
  shed,
  queue,
  feature,
} satisfies { [Kind in ReportedKind]: Descriptor<GuardByKind[Kind]> };

export const DESCRIPTORS = Object.entries(KINDS) as [ReportedKind, Descriptor][];

export const TUNABLE_KINDS = DESCRIPTORS.flatMap(([kind, { settings }]) => (settings ? [kind as TunableKind] : []));

/** The kinds that count each client apart. */
export const LIMIT_KINDS = ['limit', 'concurrencyLimit'] as const;

export function sectionOf(kind: TunableKind): string {
  return KINDS[kind].section ?? KINDS[kind].list;
}
