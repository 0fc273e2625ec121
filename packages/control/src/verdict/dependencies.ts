import type { Course, DependencyActivity, FaultSettings } from '@muruna/core';
import { badItems, endpointBreakers, wholeBreaker } from './breakers.ts';
import { courseAcross, isBeyondChance, NOTABLE_SHARE } from './course.ts';
import { type Dependency, type Fleet, lastMinute, total } from './fleet.ts';
import { counted, sentences, showFew, showMs, showNumber, showShare, showSpan } from './format.ts';
import {
  type Control,
  type Finding,
  inItsCourse,
  isOftenAbandoned,
  keyed,
  type Level,
  levelOfHang,
  onSome,
  type Problem,
} from './problem.ts';

const MANY_RETRIES_PER_CALL = 0.2;

/** Fewer denials in a row may be one user's wrong password, passed on. */
const MIN_DENIED = 5;

/** About what it takes to open an item's breaker, and to probe it for a minute. */
const FAILURES_PER_BAD_ITEM = 30;

/** A `Course` is as exact as one sample. */
const SAMPLE_MS = 2000;

/** Retries count only where there are many, since a few are normal. */
export function troubleOfCalls({ calls, failed, rejected, abandoned = 0, retries }: DependencyActivity): {
  all: number;
  bad: number;
} {
  const lost = failed + rejected + abandoned;
  return { all: calls, bad: retries >= calls * MANY_RETRIES_PER_CALL ? Math.max(lost, retries) : lost };
}

/** A breaker that has closed since the last failure shows a recovery too, though no call may have come after. */
function courseOfCalls({ reports, instances }: Dependency): Course | undefined {
  const troubles = reports.map(({ lastMinute, course, breaker }, index) => {
    const closedForMs = (instances[index]?.reportedAt ?? 0) - breaker.since;
    const hasClosed = breaker.state === 'closed' && breaker.reason !== 'started' && closedForMs >= SAMPLE_MS;
    const hasEnded = course !== undefined && (course.hasEnded || (hasClosed && closedForMs <= course.agoMs));
    return { ...troubleOfCalls(lastMinute), course: course && { ...course, hasEnded } };
  });
  return courseAcross(troubles);
}

function harm(dependency: Dependency): string {
  const { calls, failed, rejected, fallbacks } = lastMinute(dependency);
  const lost = failed + rejected;
  if (lost === 0) return '';
  const what = failed === 0 ? 'were not sent' : rejected === 0 ? 'failed' : 'failed or were not sent';
  const cover =
    fallbacks === 0 ? 'with no fallback' : `and ${fallbacks >= lost ? 'all' : showNumber(fallbacks)} got a fallback`;
  return `In the last minute ${showNumber(lost)} of ${counted(calls, 'call')} ${what}, ${cover}.`;
}

function levelOfHarm(dependency: Dependency): Level {
  const { calls, failed, rejected, fallbacks } = lastMinute(dependency);
  const uncovered = failed + rejected - fallbacks;
  return uncovered > 0 && uncovered >= calls * NOTABLE_SHARE ? 'critical' : 'warning';
}

/** Forcing the breaker open fails every call, so it is offered only where most fail anyway or have a fallback. */
function relief(dependency: Dependency): Control[] {
  const { calls, failed, rejected, retries, fallbacks, abandoned = 0 } = lastMinute(dependency);
  const stuck = total(dependency, (report) => report.stuck ?? 0);
  const isRetrying = dependency.first.settings.retry !== false && retries > 0;
  const lost = failed + rejected + abandoned + stuck;
  const isBetterCutOff = lost > 0 && (lost >= (calls + stuck) / 2 || fallbacks >= lost);
  return [
    ...(isRetrying ? [{ kind: 'stopRetries', dependency } as const] : []),
    isBetterCutOff ? { kind: 'forceOpen', dependency } : { kind: 'allControls', dependency },
  ];
}

function unlessEnded(dependency: Dependency, finding: Finding, counts: string = finding.detail): Finding {
  return inItsCourse(finding, courseOfCalls(dependency), { title: `${dependency.name} has recovered`, detail: counts });
}

function hanging(dependency: Dependency): Finding | undefined {
  const { name, reports } = dependency;
  const { calls, abandoned = 0 } = lastMinute(dependency);
  const stuck = total(dependency, (report) => report.stuck ?? 0);
  if (stuck === 0 && !isOftenAbandoned(abandoned, calls)) return undefined;
  const longestMs = Math.max(...reports.map((report) => report.longestMs ?? 0));
  const count = reports.filter((report) => report.stuck || report.lastMinute.abandoned).length;
  const finding: Finding = {
    level: levelOfHang(stuck, abandoned, calls),
    title: `Calls to ${name} are hanging${onSome(count, reports.length)}`,
    detail: sentences(
      stuck > 0 &&
        `${counted(stuck, 'call has', 'calls have')} waited too long for an answer, the oldest for ${showSpan(longestMs)}.`,
      abandoned > 0 && `In the last minute callers gave up on ${showNumber(abandoned)} of ${counted(calls, 'call')}.`,
      harm(dependency),
    ),
    controls: [{ kind: 'changeTimeout', dependency }, ...relief(dependency).slice(-1)],
  };
  return stuck > 0 ? finding : unlessEnded(dependency, finding);
}

/** No setting mends a credential, so nothing is offered. */
function denying({ name, reports }: Dependency): Finding | undefined {
  const denials = reports.filter(({ deniedInARow: run = 0, lastMinute: { calls, denied = 0 } }) => {
    const usualShare = calls > run ? Math.max(0, denied - run) / (calls - run) : 0;
    return denied > 0 && run >= MIN_DENIED && isBeyondChance(run, usualShare);
  });
  if (denials.length === 0) return undefined;
  const run = denials.reduce((sum, { deniedInARow = 0 }) => sum + deniedInARow, 0);
  return {
    level: 'critical',
    title: `${name} is rejecting our credentials${onSome(denials.length, reports.length)}`,
    detail: `It answered the last ${counted(run, 'call')} with 401 or 403. Check the key or token, and what it is allowed.`,
    controls: [],
  };
}

function losing(dependency: Dependency): Finding | undefined {
  const { name, first } = dependency;
  const { calls, failed, rejected, fallbacks, withoutToken = 0 } = lastMinute(dependency);
  const lost = failed + rejected;
  if (lost === 0 || lost < calls * NOTABLE_SHARE) return undefined;
  const share = showShare(lost, calls);
  const counts = harm(dependency);
  const found = (title: string, cause: string, controls: Control[]): Finding =>
    unlessEnded(
      dependency,
      { level: levelOfHarm(dependency), title, detail: sentences(counts, cause), controls },
      counts,
    );

  if (withoutToken >= lost / 2)
    return found(`There is no token for ${name}`, 'Its auth function is failing. The log has the cause.', []);
  const items = badItems(dependency);
  const areFailuresFew = failed < calls * NOTABLE_SHARE || failed <= items.length * FAILURES_PER_BAD_ITEM;
  const isHeldBack = total(dependency, ({ queued, paced }) => queued + paced) > 0;
  if (items.length > 0 && lost < calls && areFailuresFew && !isHeldBack) {
    const detail = sentences(`They keep failing at ${showFew([...new Set(items)])}, and other calls succeed.`, counts);
    return { level: 'notice', title: `Single items of ${name} are cut off`, detail, controls: [] };
  }
  if (failed === 0) {
    return found(
      `${share} of calls to ${name} were not sent`,
      'A breaker, a full bulkhead or the pace held them back.',
      [{ kind: first.settings.pace ? 'changePace' : 'allControls', dependency }],
    );
  }
  const title = fallbacks >= lost ? `Fallbacks are hiding failures of ${name}` : `${name} is failing ${share} of calls`;
  const controls = relief(dependency);
  const wouldStopMost = lost < calls / 2 && controls.some(({ kind }) => kind === 'forceOpen');
  const caution = 'Most calls succeed. Forcing the breaker open stops those too, and they may have no fallback.';
  return found(title, wouldStopMost ? caution : '', controls);
}

function retrying(dependency: Dependency): Finding | undefined {
  const { calls, retries } = lastMinute(dependency);
  if (retries <= 2 || retries < calls * MANY_RETRIES_PER_CALL) return undefined;
  const title = `Retries are hiding failures of ${dependency.name}`;
  const detail = `In the last minute ${counted(calls, 'call')} needed ${showNumber(retries)} retries, which add to its load.`;
  return unlessEnded(dependency, { level: 'warning', title, detail, controls: relief(dependency) });
}

/** Strangers choose these origins, so their failures need nobody here while other calls succeed. */
function failingOrigins(dependency: Dependency): Finding | undefined {
  const cutOff = [...new Set(badItems(dependency))];
  const detail = sentences(cutOff.length > 0 && `Calls are cut off at ${showFew(cutOff)}.`, harm(dependency));
  const title = `Some origins of ${dependency.name} are failing`;
  return detail === '' ? undefined : { level: 'notice', title, detail, controls: [] };
}

/** One dependency's trouble is one problem, however many signs it has: the first that needs attention. */
function health(dependency: Dependency, now: number): Finding | undefined {
  const level = levelOfHarm(dependency);
  const whole = wholeBreaker(dependency, now, level, harm(dependency));
  const { calls, failed, rejected } = lastMinute(dependency);
  if (dependency.first.isAnyOrigin && !whole && failed + rejected < calls) return failingOrigins(dependency);
  const endpoints = endpointBreakers(dependency, level, harm(dependency));
  const breakers = [whole, endpoints].filter((finding) => finding !== undefined);
  // An idle breaker's own failures are over, or it would have opened again.
  const isStillFailing = breakers.length === 0 || (courseOfCalls(dependency)?.agoMs ?? Infinity) <= 2 * SAMPLE_MS;
  const findings = [
    ...breakers,
    denying(dependency),
    hanging(dependency),
    isStillFailing ? (losing(dependency) ?? retrying(dependency)) : undefined,
  ].filter((finding) => finding !== undefined);
  return findings.find(({ level }) => level !== 'notice') ?? findings[0];
}

function showFault({ kind, ratio, latencyMs, status }: FaultSettings): string {
  const effects = { latency: `${showMs(latencyMs)} of latency`, error: `an error (${status})`, reset: 'a reset' };
  return `${showShare(ratio, 1)} of attempts get ${effects[kind]}`;
}

/** An injected fault is the likely cause of whatever else is wrong, so the same problem names it. */
function withFault(dependency: Dependency, trouble: Finding | undefined): Finding | undefined {
  const [fault] = dependency.reports.flatMap(({ settings }) => settings.fault || []);
  if (fault === undefined) return trouble;
  return {
    level: trouble?.level === 'critical' ? 'critical' : 'warning',
    title: trouble ? `${trouble.title}, with a fault injected` : `A fault is injected into ${dependency.name}`,
    detail: sentences(`${showFault(fault)}, on purpose.`, trouble?.detail),
    controls: [{ kind: 'endFault', dependency }],
  };
}

function pacing(dependency: Dependency): Finding | undefined {
  const waiting = total(dependency, ({ paced }) => paced);
  if (waiting === 0) return undefined;
  const title = `Calls to ${dependency.name} are waiting for its quota`;
  const detail = `The pace is holding ${counted(waiting, 'call')} back.`;
  return { level: 'notice', title, detail, controls: [{ kind: 'changePace', dependency }], isOftenBrief: true };
}

export function dependencyProblems({ dependencies }: Fleet, now: number): Problem[] {
  return dependencies.flatMap((dependency) =>
    keyed({
      [`health ${dependency.path}`]: withFault(dependency, health(dependency, now)),
      [`pace ${dependency.path}`]: pacing(dependency),
    }),
  );
}
