import type { Events, Guard, QueueGuard, Runtime } from '@muruna/core';
import type { CATALOGUE } from '../catalogue.ts';
import type { Metrics } from './metrics.ts';

/** Each gives undefined while the guard's settings leave it without this queue, or without a capacity. */
interface Queue {
  readonly queue: (typeof CATALOGUE)['queueDepth']['labels']['queue'][number];
  depth(): number | undefined;
  capacity?(): number | undefined;
}

export function recordQueues({ events }: Runtime, metrics: Metrics): void {
  events.on('guard', (guard) => {
    for (const { queue, depth, capacity } of queuesOf(guard, events)) {
      metrics.gauge('queueDepth', (report) => report(depth(), guard.kind, guard.name, queue));
      metrics.gauge('queueCapacity', (report) => report(capacity?.(), guard.kind, guard.name, queue));
    }
    if (guard.kind !== 'pool') return;
    metrics.gauge('poolSize', (report) => report(guard.status().size, guard.name));
    metrics.gauge('poolInUse', (report) => report(guard.status().inUse, guard.name));
    metrics.gauge('poolWaiting', (report) => report(guard.status().waiting, guard.name));
  });
}

function queuesOf(guard: Guard, events: Events): Queue[] {
  switch (guard.kind) {
    case 'client':
    case 'policy':
      return [
        {
          queue: 'bulkhead',
          depth: () => (guard.settings.bulkhead ? guard.status().queued : undefined),
          capacity: () => (guard.settings.bulkhead ? guard.settings.bulkhead.queue : undefined),
        },
        { queue: 'pace', depth: () => (guard.settings.pace ? guard.status().paced : undefined) },
      ];
    case 'limit':
      return [
        {
          queue: 'leaky-bucket',
          depth: () => (guard.settings.algorithm === 'leaky-bucket' ? guard.status().waiting : undefined),
        },
      ];
    case 'shed':
      return [{ queue: 'shed', depth: () => guard.status().queued }];
    case 'queue':
      return [{ queue: 'app', depth: safeDepth(guard, events), capacity: () => guard.capacity }];
    default:
      return [];
  }
}

/** If `depth` fails, its series is left out with one warning, and the scrape goes on. */
function safeDepth(guard: QueueGuard, events: Events): () => number | undefined {
  let isBroken = false;
  return () => {
    try {
      const depth: unknown = guard.depth();
      if (depth instanceof Promise) depth.catch(() => undefined);
      if (!Number.isFinite(depth)) throw new TypeError('depth must return a number at once, not a promise of one');
      isBroken = false;
      return depth as number;
    } catch (error) {
      if (!isBroken) events.emit('warning', { message: `The depth of queue "${guard.name}" cannot be read.`, error });
      isBroken = true;
      return undefined;
    }
  };
}
