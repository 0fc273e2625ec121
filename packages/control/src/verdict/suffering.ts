import type { HarmKind } from '@muruna/core';
import { courseAcross, isBeyondChance, NOTABLE_SHARE } from './course.ts';
import { narrowed } from './dependencies.ts';
import type { Fleet } from './fleet.ts';
import { counted, sentences, showFew, showNumber, showShare, showSpan } from './format.ts';
import { ANY_ROUTE, countOf, isUnrouted, notable, type PlacedHarm, routesOf, shareOf, worstFirst } from './harms.ts';
import { listed, subject } from './instances.ts';
import { sum } from './lists.ts';
import { type Finding, inItsCourse, type Level, type Problem } from './problem.ts';
import { othersServing } from './switches.ts';
import { isAnswering, type Vitals } from './vitals.ts';

const SUFFERED: Record<HarmKind, string> = {
  failed: 'failed',
  refused: 'refused',
  denied: 'answered 401 or 403',
  stuck: 'still waiting',
  abandoned: 'given up by the caller',
  slow: 'far slower than usual',
  left: 'disconnected early',
};

/** By the first word of a harm's cause. */
const REJECTERS: Readonly<Record<string, string>> = {
  limits: 'The rate limit',
  concurrencyLimits: 'The concurrency limit',
  sheds: 'The shed',
  idempotencys: 'The idempotency middleware',
};

const UNEXPLAINED =
  "Muruna saw no cause. It sees HTTP calls, but a database only through postgres() or a policy. Look at the route's code, and at what else it uses.";

/** Instances stand out when this many times the others' share of their requests suffer. */
const STANDS_OUT = 4;
const MANY = 10;
const MAX_DRAINS = 3;

function routeNames(harms: readonly PlacedHarm[]): string[] {
  return worstFirst(harms, ({ route }) => route.route).flatMap(([harm]) => harm?.route.route || []);
}

/** Those routes on every instance, and not only where they suffer. */
function sameRoutes(harms: readonly PlacedHarm[], instances: readonly Vitals[]): PlacedHarm['route'][] {
  const names = new Set(harms.map(({ route }) => route.route));
  return instances
    .flatMap(routesOf)
    .filter(({ route }) => names.has(route) || names.has(ANY_ROUTE) || route === ANY_ROUTE);
}

/** Counts the requests that went badly, and gives an ID to search the log for. */
function describe(harms: readonly PlacedHarm[], { vitals }: Fleet): string {
  const answering = vitals.filter(isAnswering);
  // A guard in front of the routes rejects a request before its route is known.
  const isAnyRoute = harms.some(({ kind, cause, route }) => kind === 'refused' && cause && isUnrouted(route.route));
  const routes = isAnyRoute ? answering.flatMap(routesOf) : sameRoutes(harms, answering);
  const requests = sum(routes, (route) => route.requests) + countOf(harms, 'stuck');
  const counts = worstFirst(harms, ({ kind }) => kind).map(
    (some) => `${showNumber(countOf(some))} ${SUFFERED[(some[0] as PlacedHarm).kind]}`,
  );
  const names = isAnyRoute ? '' : showFew(routeNames(harms));
  const longestMs = Math.max(...harms.map(({ route }) => route.longestMs));
  const id = worstFirst(harms, ({ route }) => route)[0]?.[0]?.route.correlationId;
  return sentences(
    `Of the last minute's ${counted(requests, 'request')}${names && ` at ${names}`}: ${counts.join(', ')}.`,
    longestMs > 0 && `The oldest has waited ${showSpan(longestMs)}.`,
    !!id && `Search the log for ${id}.`,
  );
}

/** Slow responses, 401s, 403s and a limit's rejections are never critical: the service may be working as intended. */
function levelOf(harms: readonly PlacedHarm[]): Level {
  const lost = harms.filter(
    ({ kind, cause }) =>
      kind !== 'slow' && kind !== 'denied' && (kind !== 'refused' || /^(?:shed|route)s\./.test(cause)),
  );
  const isMany = countOf(lost) >= 3 || countOf(lost, 'failed') > 0;
  return isMany && shareOf(lost, [...new Set(harms.map(({ route }) => route))]) >= NOTABLE_SHARE
    ? 'critical'
    : 'warning';
}

/** The instances that these harms are confined to, if the others serve the same routes well. */
function standingOut(harms: readonly PlacedHarm[], fleet: Fleet): Vitals[] {
  const all = fleet.vitals.filter(isAnswering);
  const kinds = new Set(harms.map(({ kind }) => kind));
  const shareOn = (vitals: Vitals): number => {
    const routes = sameRoutes(harms, [vitals]);
    return shareOf(
      routes.flatMap((route) => route.harms.filter(({ kind }) => kinds.has(kind))),
      routes,
    );
  };
  const shares = new Map(all.map((vitals) => [vitals, shareOn(vitals)]));
  const worst = Math.max(...shares.values());
  const some = all.filter((vitals) => (shares.get(vitals) ?? 0) * STANDS_OUT > worst);
  const [requests, there] = [all, some].map((each) => sum(sameRoutes(harms, each), (route) => route.requests)) as [
    number,
    number,
  ];
  const here = harms.filter(({ vitals }) => some.includes(vitals));
  const waiting = countOf(here, 'stuck');
  // Either so many were harmed there, or so many spared elsewhere, that chance is ruled out.
  const isConfined = isBeyondChance(countOf(here), (there + waiting) / (requests + waiting));
  const areOthersSpared = countOf(here) >= MANY && isBeyondChance(requests - there, 1 - worst);
  return isConfined || areOthersSpared ? some : [];
}

function onInstances(some: readonly Vitals[], how: string, { status, vitals }: Fleet): Omit<Finding, 'level'> {
  const rest = vitals.filter((each) => isAnswering(each) && !some.includes(each));
  const [version, ...more] = new Set(some.map(({ instance }) => instance.version));
  const isOwnVersion = version && more.length === 0 && rest.every(({ instance }) => instance.version !== version);
  const drains = some
    .map(({ instance }) => instance)
    .filter(
      (each) => each.serving?.isDrained === false && othersServing(each, status.instances, status.overrides).length > 0,
    );
  const canSpare = some.length <= Math.min(rest.length, MAX_DRAINS);
  return {
    title: `${subject(some, 'is', 'are')} ${how}${isOwnVersion ? `, on version ${version}` : ''}`,
    detail: sentences(
      listed(some),
      'The other instances serve the same routes well.',
      !!isOwnVersion && 'They run another version.',
    ),
    controls: canSpare ? drains.map((instance) => ({ kind: 'drain', instance })) : [],
  };
}

/** The share of these routes' requests that failed, and its time span where that is not the last minute. */
function failedShare(harms: readonly PlacedHarm[], routes: readonly PlacedHarm['route'][]): [string, string] {
  const share = showShare(shareOf(harms, routes), 1);
  return [share, share === showShare(shareOf(harms, routes, Infinity), 1) ? '' : ' in the last ten seconds'];
}

/** For harms that no guard's own problem explains. They have one cause. */
function nameCause(harms: readonly PlacedHarm[], fleet: Fleet): Omit<Finding, 'level'> {
  const [{ kind, cause }] = worstFirst(harms, (harm) => harm.kind)[0] as [PlacedHarm];
  const [, section, name] = /^(\w+)\.(.*)/s.exec(cause) ?? [];
  const names = showFew(routeNames(harms));
  const at = names && ` at ${names}`;
  const state = kind === 'failed' ? 'failing' : countOf(harms, 'stuck', 'abandoned') > 0 ? 'hanging' : 'slow';
  const only = (title: string, detail = ''): Omit<Finding, 'level'> => ({ title, detail, controls: [] });

  const dependency = fleet.dependencies.find(({ path }) => path === cause);
  if (dependency)
    return narrowed(dependency, {
      ...only(`Calls to ${name} are ${state}`),
      controls: [{ kind: 'allControls', dependency }],
    });
  if (section === 'hosts')
    return only(
      `Unguarded calls to ${name} are ${state}`,
      'They use no Muruna client, so no timeout or breaker can be set for them.',
    );
  if (section === 'routes')
    return only(`${name} is switched off`, 'An override refuses its requests until it is undone.');
  if (section === 'deadlines') return only("Requests arrive after their caller's deadline has passed");
  if (name) return only(`${REJECTERS[section as string] ?? 'The guard'} ${name} is rejecting requests`);
  if (kind === 'refused') return only(`The application is answering 429${at}`);
  if (kind === 'denied')
    return only('Most requests are answered 401 or 403', 'Check the keys that verify callers, or look for an attack.');
  if (kind === 'left')
    return only('Callers are disconnecting early', "Check the load balancer and the callers' timeouts.");

  const types = new Set(harms.flatMap(({ route }) => route.error?.type ?? []));
  const error = kind === 'failed' && types.size === 1 ? ` with ${[...types]}` : '';
  const some = standingOut(harms, fleet);
  if (some.length > 0) {
    if (kind !== 'failed') return onInstances(some, state, fleet);
    const there = harms.filter(({ vitals }) => some.includes(vitals));
    const routes = sameRoutes(there, some);
    const [share, span] = failedShare(there, routes);
    const isAll = routes.length === some.flatMap(routesOf).length;
    const where = isAll ? '' : ` at ${counted(routeNames(there).length, 'route')}`;
    return onInstances(some, `failing ${share} of requests${error}${where}${span}`, fleet);
  }
  const unknown = names ? UNEXPLAINED : 'No call, pool or limit is known to explain it.';
  const ifPoll = state === 'hanging' && 'If it is a long poll, leave it out with middleware({ ignore }).';
  if (kind !== 'failed') return only(`Requests are ${state}${at}`, sentences(unknown, ifPoll));
  const [one, ...more] = routeNames(harms);
  const [share, span] = failedShare(harms, sameRoutes(harms, fleet.vitals.filter(isAnswering)));
  const failing =
    more.length > 0 && harms.every(({ route }) => route.route !== ANY_ROUTE)
      ? `${more.length + 1} routes are failing ${share} of their requests`
      : `${one && more.length === 0 ? one : 'The service'} is failing ${share} of requests`;
  return only(`${failing}${error}${span}`, error ? '' : unknown);
}

/** A dependency that serves the other instances well is not at fault, so traffic should move to them. */
function confined<Found extends Omit<Finding, 'level'>>(found: Found, harms: PlacedHarm[], fleet: Fleet): Found {
  const dependency = fleet.dependencies.find(({ path }) => harms.every(({ cause }) => cause === path));
  const some = dependency && !found.isShared ? standingOut(harms, fleet) : [];
  if (some.length === 0) return found;
  const { title, detail, controls } = onInstances(some, `having trouble calling ${dependency?.name}`, fleet);
  return { ...found, title, detail: sentences(`${found.title}.`, found.detail, detail), controls };
}

/** Harms without a known cause may still have several: errors in one route, and waits in another. */
function causeKey({ cause, kind }: PlacedHarm): string {
  return cause || (['failed', 'refused', 'denied', 'left'].includes(kind) ? kind : 'waiting');
}

/**
 * Gives each harm to the first of `suspects` that explains it, and makes the rest problems of their own. Problems that
 * harm callers come first.
 */
export function explain(fleet: Fleet, suspects: readonly Problem[]): Problem[] {
  const routes = fleet.vitals.filter(isAnswering).flatMap(routesOf);
  const alarms = suspects.filter(({ level }) => level !== 'notice');
  const suspectOf = (harm: PlacedHarm): Problem | undefined => alarms.find(({ explains }) => explains?.(harm));
  const going = fleet.harms.filter(({ course }) => !course?.hasEnded);
  const suffered = new Set([...notable(going, routes), ...going.filter(({ cause }) => cause.startsWith('routes.'))]);
  const byCause = worstFirst([...suffered], (harm) => suspectOf(harm) ?? causeKey(harm));
  // A stray error on a route that is in trouble is no second problem.
  const causes = byCause.filter(
    (harms, index) => index === 0 || notable(harms, routes).length > 0 || harms[0]?.kind === 'refused',
  );

  const explained = causes.map((harms): Problem => {
    const first = harms[0] as PlacedHarm;
    const suspect = suspectOf(first);
    const course = courseAcross(harms.map(({ count, route, course }) => ({ all: route.requests, bad: count, course })));
    const cause = suspect ?? { ...nameCause(harms, fleet), key: `suffering ${causeKey(first)}` };
    const found = !suspect || suspect.key.startsWith('health ') ? confined(cause, harms, fleet) : cause;
    const level = suspect?.level === 'critical' ? 'critical' : levelOf(harms);
    const problem = { ...found, level, detail: sentences(found.detail, describe(harms, fleet)) };
    return { ...problem, ...inItsCourse(problem, course, problem), ...(suspect?.level === 'critical' && { level }) };
  });
  const isReplaced = (problem: Problem): boolean =>
    explained.some(({ key }) => key === problem.key) ||
    (problem.level === 'notice' && causes.some(([harm]) => harm && problem.explains?.(harm)));
  return [...explained, ...suspects.filter((problem) => !isReplaced(problem)), ...notes(fleet, suffered, routes)];
}

/** Errors that have stopped, and waits too few to alarm anyone. */
function notes(fleet: Fleet, suffered: ReadonlySet<PlacedHarm>, routes: readonly PlacedHarm['route'][]): Problem[] {
  const note = (title: string, harms: readonly PlacedHarm[]): Problem[] =>
    harms.length === 0 || suffered.size > 0
      ? []
      : [{ key: title, level: 'notice', title, detail: describe(harms, fleet), controls: [] }];
  const ended = fleet.harms.filter(({ course, kind }) => course?.hasEnded && kind !== 'refused');
  return [
    ...note('Requests have recovered', notable(ended, routes)),
    ...note(
      'A few requests are hanging',
      fleet.harms.filter(({ kind }) => kind === 'stuck'),
    ),
  ];
}
