import {
  CallError,
  type Declarations,
  type DependencyActivity,
  type DependencyGuard,
  type DependencyKind,
  type DependencyReport,
  FAULT_SETTINGS,
  TimeoutError,
} from '@muruna/core';
import { watchCalls } from '../status/call-waits.ts';
import { troubleOfCalls } from '../verdict/dependencies.ts';
import type { Descriptor } from './descriptor.ts';

/** Clients and policies are reported in one list, so their reports say which they are. */
export function dependency(
  kind: DependencyKind,
  section: string,
  settings: Declarations,
): Descriptor<DependencyGuard<DependencyKind>, DependencyReport, keyof DependencyActivity> {
  return {
    section,
    list: 'dependencies',
    title: 'Dependencies',
    heading: 'DEPENDENCY',
    settings,
    overrideOnly: FAULT_SETTINGS,
    status: (guard) => ({ kind, ...guard.status() }),
    counts: [
      'calls',
      'failed',
      'rejected',
      'retries',
      'hedges',
      'timeouts',
      'fallbacks',
      'abandoned',
      'denied',
      'withoutToken',
    ],
    watch: watchCalls,
    trouble: troubleOfCalls,
    count(events, add): void {
      events.on('attempt', ({ dependency, number, isHedge, error }) => {
        if (dependency.kind !== kind) return;
        if (number > 1) add(dependency.name, isHedge ? 'hedges' : 'retries');
        if (error instanceof TimeoutError) add(dependency.name, 'timeouts');
      });
      events.on('call', ({ dependency, result, error, servedFrom }) => {
        if (dependency.kind !== kind) return;
        add(dependency.name, 'calls');
        if (result === 'failure') add(dependency.name, 'failed');
        if (result === 'rejected') add(dependency.name, 'rejected');
        if (error instanceof CallError && error.code === 'TOKEN_UNAVAILABLE') add(dependency.name, 'withoutToken');
        if (servedFrom !== undefined) add(dependency.name, 'fallbacks');
      });
    },
    columns: {
      BREAKER: ({ breaker, settings }) => (settings.breaker || breaker.isForced ? breaker.state : 'off'),
      SINCE: ({ breaker }, show) => show.ago(breaker.since),
      WHY: ({ breaker, settings: { fault } }) => breaker.reason + (fault ? `; INJECTED FAULT: ${fault.kind}` : ''),
      CALLS: ({ lastMinute }) => lastMinute.calls,
      FAILED: ({ lastMinute }) => lastMinute.failed,
      'NOT SENT': ({ lastMinute }) => lastMinute.rejected,
      'GIVEN UP': ({ lastMinute }) => lastMinute.abandoned,
      '401/403': ({ lastMinute }) => lastMinute.denied,
      RETRIES: ({ lastMinute, settings }) => (settings.retry ? lastMinute.retries : 'off'),
      FALLBACKS: ({ lastMinute }) => lastMinute.fallbacks,
    },
    notes: ({ name, endpoints, lacksTimeout }, show) => [
      ...(lacksTimeout ? [`${name}: its guarded calls get no timeout. Set clients.${name}.timeoutMs.`] : []),
      ...endpoints.map(({ scope, endpoint, state, since, reason, isForced }) => {
        const what = scope === 'item' && !isForced ? `one item or caller of "${endpoint}"` : `"${endpoint}"`;
        return `${name}: ${what} is ${state}, ${show.ago(since)}: ${reason}`;
      }),
    ],
    queues: ({ settings: { bulkhead, pace }, running, queued, paced }) => [
      bulkhead && [`bulkhead, ${running} running`, queued, bulkhead.queue],
      pace && ['pace', paced, ''],
    ],
  };
}
