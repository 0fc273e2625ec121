import { mainCaller } from './callers.ts';
import { courseAcross, NOTABLE_SHARE } from './course.ts';
import { type Fleet, type Limit, lastMinute, type Shed } from './fleet.ts';
import { counted, sentences, showNumber, showShare } from './format.ts';
import { isUnrouted } from './harms.ts';
import { allLimits } from './limits.ts';
import { sum } from './lists.ts';
import { type Control, causedBy, type Finding, inItsCourse, type Problem } from './problem.ts';
import { fullness, NEARLY_FULL, type Queue, queuesOf } from './queues.ts';
import { routeRows } from './routes.ts';
import { isSurging } from './vitals.ts';

export const ADMITTED = { low: 'every priority', normal: 'normal and critical', critical: 'critical only' };

/** Offers the clients of the busiest limit, if that limit saw at least `fewest` requests in the last minute. */
function topClients({ limits }: Fleet, fewest: number): Control[] {
  const seenBy = (limit: Limit): number => {
    const { allowed, refused, observed } = lastMinute(limit);
    return allowed + refused + observed;
  };
  const [limit] = limits.toSorted((a, b) => seenBy(b) - seenBy(a));
  return limit && seenBy(limit) >= fewest ? [{ kind: 'topClients', limit }] : [];
}

function busiestRoute({ status }: Fleet): string | undefined {
  const [busiest] = routeRows(status)
    .filter(({ route }) => !isUnrouted(route))
    .sort((a, b) => b.requests - a.requests);
  return busiest && `The busiest route is ${busiest.route}.`;
}

/** A shed already refuses the lowest priority first, so no setting of it is offered against an overload. */
function shedding(guard: Shed, fleet: Fleet): Problem[] {
  const { admitted, shed, low = 0, normal = 0 } = lastMinute(guard);
  const { minPriority, mode } = guard.first.settings;
  const key = `shedding ${guard.path}`;
  const counts = `In the last minute it rejected ${showNumber(shed)} of ${counted(admitted + shed, 'request')}`;
  const isOverloaded = shed > { low: 0, normal: low, critical: low + normal }[minPriority];
  const ended = { title: `${guard.name} has stopped shedding`, detail: `${counts}.` };
  const course = courseAcross(
    guard.reports.map(({ lastMinute: { admitted, shed }, course }) => ({ all: admitted + shed, bad: shed, course })),
  );
  if (minPriority !== 'low' && mode === 'enforce' && (!isOverloaded || course?.hasEnded)) {
    const title = `${guard.name} is set to admit ${ADMITTED[minPriority]}`;
    const controls = [{ kind: 'changeAdmission', shed: guard } as const];
    return [{ key, level: 'warning', title, detail: `${counts}.`, controls, explains: causedBy(guard) }];
  }
  if (shed === 0) return [];
  if (mode === 'off') return [{ key, level: 'notice', ...ended, controls: [] }];
  const finding: Finding = {
    level: shed >= (admitted + shed) * NOTABLE_SHARE ? 'critical' : 'warning',
    title: `Overload: ${guard.name} is shedding ${showShare(shed, admitted + shed)} of requests`,
    detail: sentences(`${counts}, lowest priority first.`, busiestRoute(fleet), 'Add instances, or do less work.'),
    // A limit that saw little of this traffic cannot say who sent it.
    controls: topClients(fleet, admitted / 2),
    isOverload: true,
  };
  return [{ key, ...inItsCourse(finding, course, ended), explains: causedBy(guard) }];
}

function filling(queue: Queue, looks: readonly Control[]): Problem[] {
  const { key, name, kind, depth, capacity, dependency } = queue;
  if (fullness(queue) < NEARLY_FULL) return [];
  const isFull = fullness(queue) >= 1;
  return [
    {
      key,
      level: isFull ? 'critical' : 'warning',
      title: `The ${kind === 'bulkhead' ? 'bulkhead for' : 'queue'} ${name} is ${isFull ? 'full' : 'nearly full'}`,
      detail: `${showNumber(depth ?? 0)} waiting, with room for ${showNumber(capacity ?? 0)}. Work is arriving faster than it is done.`,
      controls: dependency ? [{ kind: 'allControls', dependency }] : looks,
      isOverload: true,
    },
  ];
}

export function loadProblems(fleet: Fleet): Problem[] {
  return [
    ...fleet.sheds.flatMap((shed) => shedding(shed, fleet)),
    ...queuesOf(fleet).flatMap((queue) => filling(queue, topClients(fleet, 0))),
  ];
}

/** The one caller behind an overload. Unless traffic has grown, it may be a large customer or a gateway on a usual day. */
export function flood(fleet: Fleet, problems: readonly Problem[]): Problem[] {
  const overload = problems.find(({ isOverload }) => isOverload);
  if (overload === undefined || !isSurging(fleet.vitals)) return [];
  const callers = allLimits(fleet).flatMap((limit) => {
    const caller = mainCaller(limit.instances.map(({ callers }) => callers?.[limit.path]));
    const isOwnCount = limit.first.settings.mode === 'enforce' && !limit.reports.some(({ sharedCount }) => sharedCount);
    return caller && caller.quota > 0 && isOwnCount ? [{ limit, ...caller }] : [];
  });
  const [caller] = callers.sort((a, b) => b.requests - a.requests);
  const lately = sum(
    fleet.status.instances.flatMap(({ routes = [] }) => routes),
    (route) => route.lately,
  );
  // It must send half of all requests. Its count covers about half as much time as `lately`.
  if (caller === undefined || caller.requests < lately / 4) return [];
  const { limit, client, name, requests, of } = caller;
  return [
    {
      key: 'flood',
      level: overload.level,
      title: `One caller, ${name}, is sending ${showShare(requests, of)} of the requests`,
      detail: `Traffic has at least doubled, and the ${limit.name} limit lets too much of it through.`,
      controls: [{ kind: 'blockClient', limit, client }],
    },
  ];
}
