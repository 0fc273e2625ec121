import { type Fleet, type Limit, lastMinute, type Shed } from './fleet.ts';
import { counted, showNumber, showShare } from './format.ts';
import { type Control, NOTABLE_SHARE, type Problem } from './problem.ts';
import { fullness, NEARLY_FULL, type Queue, queuesOf } from './queues.ts';
import { showQuota } from './quota.ts';

export const ADMITTED = { low: 'every priority', normal: 'normal and critical', critical: 'critical only' };

/** The ways that this service has to do less work. */
function lighten({ features, limits }: Fleet): Control[] {
  const running = features.filter(({ first }) => first.settings.enabled);
  return [
    ...(running.length > 0 ? [{ kind: 'switchOff', features: running } as const] : []),
    ...(limits.length > 0 ? [{ kind: 'lowerLimit', limits } as const] : []),
  ];
}

function refusing(limit: Limit): Problem[] {
  const { allowed, refused, observed } = lastMinute(limit);
  const all = allowed + refused + observed;
  if (refused === 0) return [];
  return [
    {
      key: `refusing ${limit.path}`,
      level: refused >= all * NOTABLE_SHARE ? 'warning' : 'notice',
      title: `The ${limit.name} limit is refusing ${showShare(refused, all)} of its requests`,
      detail: `In the last minute it refused ${showNumber(refused)} of ${showNumber(all)}. Each client's quota: ${showQuota(limit)}.`,
      controls: [
        { kind: 'topClients', limit },
        { kind: 'changeLimit', limit },
        { kind: 'lookUpClient', limit },
      ],
    },
  ];
}

function shedding(guard: Shed, fleet: Fleet): Problem[] {
  const { admitted, shed } = lastMinute(guard);
  const { minPriority, mode } = guard.first.settings;
  const key = `shedding ${guard.path}`;
  const counts = `In the last minute it turned away ${showNumber(shed)} of ${counted(admitted + shed, 'request')}`;
  if (minPriority !== 'low' && mode === 'enforce') {
    const title = `${guard.name} is set to admit ${ADMITTED[minPriority]}`;
    return [
      { key, level: 'warning', title, detail: `${counts}.`, controls: [{ kind: 'changeAdmission', shed: guard }] },
    ];
  }
  if (shed === 0) return [];
  return [
    {
      key,
      level: shed >= (admitted + shed) * NOTABLE_SHARE ? 'critical' : 'warning',
      title: `Overload: ${guard.name} is shedding ${showShare(shed, admitted + shed)} of requests`,
      detail: `${counts}, lowest priority first. Add instances, or do less work.`,
      controls: [...lighten(fleet), { kind: 'changeAdmission', shed: guard } as const].slice(0, 2),
    },
  ];
}

function filling(queue: Queue, fleet: Fleet): Problem[] {
  const { key, name, kind, depth, capacity, dependency } = queue;
  if (fullness(queue) < NEARLY_FULL) return [];
  const isFull = fullness(queue) >= 1;
  return [
    {
      key,
      level: isFull ? 'critical' : 'warning',
      title: `The ${kind === 'bulkhead' ? 'bulkhead for' : 'queue'} ${name} is ${isFull ? 'full' : 'nearly full'}`,
      detail: `${showNumber(depth ?? 0)} waiting, with room for ${showNumber(capacity ?? 0)}. Work is arriving faster than it is done.`,
      controls: dependency
        ? [
            { kind: 'changeTimeout', dependency },
            { kind: 'forceOpen', dependency },
          ]
        : lighten(fleet),
    },
  ];
}

export function loadProblems(fleet: Fleet): Problem[] {
  return [
    ...fleet.sheds.flatMap((shed) => shedding(shed, fleet)),
    ...queuesOf(fleet).flatMap((queue) => filling(queue, fleet)),
    ...fleet.limits.flatMap(refusing),
  ];
}
