import { courseAcross, NOTABLE_SHARE } from './course.ts';
import { type Fleet, lastMinute, type Shed } from './fleet.ts';
import { counted, showNumber, showShare } from './format.ts';
import { type Control, type Finding, inItsCourse, type Problem } from './problem.ts';
import { fullness, NEARLY_FULL, type Queue, queuesOf } from './queues.ts';

export const ADMITTED = { low: 'every priority', normal: 'normal and critical', critical: 'critical only' };

/** The ways that this service has to do less work. */
function lighten({ features, limits }: Fleet): Control[] {
  const running = features.filter(({ first }) => first.settings.enabled);
  const enforced = limits.filter(({ first }) => first.settings.mode === 'enforce');
  return [
    ...(running.length > 0 ? [{ kind: 'switchOff', features: running } as const] : []),
    ...(enforced.length > 0 ? [{ kind: 'lowerLimit', limits: enforced } as const] : []),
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
  const ended = { title: `${guard.name} has stopped shedding`, detail: `${counts}.` };
  if (mode === 'off') return [{ key, level: 'notice', ...ended, controls: [] }];
  const finding: Finding = {
    level: shed >= (admitted + shed) * NOTABLE_SHARE ? 'critical' : 'warning',
    title: `Overload: ${guard.name} is shedding ${showShare(shed, admitted + shed)} of requests`,
    detail: `${counts}, lowest priority first. Add instances, or do less work.`,
    controls: [...lighten(fleet), { kind: 'changeAdmission', shed: guard } as const].slice(0, 2),
  };
  const troubles = guard.reports.map(({ lastMinute: { admitted, shed }, course }) => ({
    all: admitted + shed,
    bad: shed,
    course,
  }));
  return [{ key, ...inItsCourse(finding, courseAcross(troubles), ended) }];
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
  ];
}
