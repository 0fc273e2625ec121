import type { ActiveOverride, Course, DependencyActivity, FaultSettings } from '@muruna/core';
import { badItems, endpointBreakers, replicasOut, wholeBreaker } from './breakers.ts';
import { courseAcross, isBeyondChance, LATELY_MS, NOTABLE_SHARE, SAMPLE_MS } from './course.ts';
import { type Dependency, type Fleet, lastMinute, total } from './fleet.ts';
import { counted, sentences, showFew, showMs, showNumber, showShare, showSpan } from './format.ts';
import { groups, sum } from './lists.ts';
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
import { isBlocked } from './resources.ts';
import { isAnswering } from './vitals.ts';

const MANY_RETRIES_PER_CALL = 0.2;

/** Fewer denials in a row may be one user's wrong password, passed on. */
const MIN_DENIED = 5;

/** About what it takes to open an item's breaker, and to probe it for a minute. */
const FAILURES_PER_BAD_ITEM = 30;

const UNTIL_RESTART = 'To end those already waiting, restart the instance.';

const NEARLY_ALL = 0.9;
const MANY_SLOW = { calls: 5, share: 0.25 };

/** Trouble that begins this soon after an override is blamed on it. */
const SOON_AFTER_MS = 30_000;

/** Retries count only where there are many, since a few are normal. */
export function troubleOfCalls({ calls, failed, rejected, abandoned, slow = 0, retries }: DependencyActivity): {
  all: number;
  bad: number;
} {
  const lost = failed + rejected + abandoned + slow;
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

/** The endpoint that has nearly all of the trouble, while others answer. */
function troubledEndpoint(dependency: Dependency): { endpoint: string; answeredLately: number } | undefined {
  const all = dependency.reports.flatMap(({ troubled = [] }) => troubled);
  const countIn = (some: typeof all): number => sum(some, ({ count }) => count);
  const worst = groups(all, ({ endpoint }) => endpoint).find((same) => countIn(same) >= countIn(all) * NEARLY_ALL);
  const answeredLately = sum(worst ?? [], (each) => each.answeredLately);
  const othersAnswer = total(dependency, (report) => report.answeredLately ?? 0) - answeredLately >= 3;
  return worst?.[0]?.endpoint && othersAnswer ? { endpoint: worst[0].endpoint, answeredLately } : undefined;
}

/** Adds where in the dependency, or beyond it, the trouble is. */
export function narrowed<Found extends { title: string }>(dependency: Dependency, found: Found): Found {
  const beyond = [...new Set(dependency.reports.flatMap(({ beyond = [] }) => beyond))];
  const { endpoint } = troubledEndpoint(dependency) ?? {};
  const where = endpoint && !found.title.includes(endpoint) ? `, at ${endpoint}` : '';
  const why = beyond.length > 0 ? `, because it cannot use ${showFew(beyond)}` : '';
  return { ...found, title: `${found.title}${where}${why}` };
}

/** Forcing a breaker open fails every call, so it is offered only where they fail anyway and no breaker will act in time. */
function relief(dependency: Dependency): Control[] {
  const { calls, failed, retries, abandoned } = lastMinute(dependency);
  const { breaker, retry } = dependency.first.settings;
  const isUnchecked = breaker === false && failed > 0 && failed >= calls * NEARLY_ALL;
  const isLongHang = dependency.reports.some(({ longestMs, stuck }) => stuck >= 3 && longestMs >= LATELY_MS);
  const isHanging = isLongHang || isOftenAbandoned(abandoned, calls);
  const narrow = troubledEndpoint(dependency);
  if (isHanging && narrow?.answeredLately === 0)
    return [{ kind: 'forceEndpoint', dependency, endpoint: narrow.endpoint, mode: 'open' }];
  const isSilent = dependency.reports.every(({ answeredLately }) => answeredLately === 0);
  return [
    ...(isUnchecked && retry !== false && retries > 0 ? [{ kind: 'stopRetries', dependency } as const] : []),
    { kind: isUnchecked || (isHanging && isSilent) ? 'forceOpen' : 'allControls', dependency },
  ];
}

function unlessEnded(dependency: Dependency, finding: Finding, counts: string = finding.detail): Finding {
  return inItsCourse(finding, courseOfCalls(dependency), { title: `${dependency.name} has recovered`, detail: counts });
}

function hanging(dependency: Dependency): Finding | undefined {
  const { name, reports } = dependency;
  const { calls, abandoned } = lastMinute(dependency);
  const stuck = total(dependency, (report) => report.stuck);
  if (stuck === 0 && !isOftenAbandoned(abandoned, calls)) return undefined;
  const longestMs = Math.max(...reports.map((report) => report.longestMs));
  const count = reports.filter((report) => report.stuck || report.lastMinute.abandoned).length;
  const finding: Finding = {
    level: levelOfHang(stuck, abandoned, calls),
    title: `Calls to ${name} are hanging${onSome(count, reports.length)}`,
    detail: sentences(
      stuck > 0 &&
        `${counted(stuck, 'call has', 'calls have')} waited too long for an answer, the oldest for ${showSpan(longestMs)}.`,
      abandoned > 0 && `In the last minute callers gave up on ${showNumber(abandoned)} of ${counted(calls, 'call')}.`,
      harm(dependency),
      reports.some(({ lacksTimeout }) => lacksTimeout) &&
        `They have no timeout. Set ${dependency.path}.timeoutMs to give new calls one. ${UNTIL_RESTART}`,
    ),
    controls: relief(dependency),
  };
  return stuck > 0 ? finding : unlessEnded(dependency, finding);
}

/** No setting fixes a credential, so nothing is offered. */
function denying({ name, reports }: Dependency): Finding | undefined {
  const denials = reports.filter(({ deniedInARow: run, lastMinute: { calls, denied } }) => {
    const usualShare = calls > run ? Math.max(0, denied - run) / (calls - run) : 0;
    return denied > 0 && run >= MIN_DENIED && isBeyondChance(run, usualShare);
  });
  if (denials.length === 0) return undefined;
  const run = sum(denials, ({ deniedInARow }) => deniedInARow);
  return {
    level: 'critical',
    title: `${name} is rejecting our credentials${onSome(denials.length, reports.length)}`,
    detail: `It answered the last ${counted(run, 'call')} with 401 or 403. Check the key or token, and its permissions.`,
    controls: [],
  };
}

function slowing(dependency: Dependency): Finding | undefined {
  const { calls, slow = 0 } = lastMinute(dependency);
  if (slow < Math.max(MANY_SLOW.calls, calls * MANY_SLOW.share)) return undefined;
  const detail = `In the last minute ${showNumber(slow)} of ${counted(calls, 'call')} took far longer than usual.`;
  const controls = [{ kind: 'allControls', dependency } as const];
  return unlessEnded(dependency, { level: 'warning', title: `Calls to ${dependency.name} are slow`, detail, controls });
}

/** The calls that it accepted show its quota, and a pace spreads calls to fit that. */
function throttling(dependency: Dependency): Finding | undefined {
  const { calls, throttled = 0 } = lastMinute(dependency);
  if (throttled < Math.max(3, calls * NOTABLE_SHARE)) return undefined;
  const limit = total(dependency, ({ quota = 0 }) => quota);
  const isKnown =
    limit > 0 && dependency.reports.every(({ quota, lastMinute }) => quota !== undefined || !lastMinute.throttled);
  const canPace = isKnown && dependency.first.settings.pace === false;
  return unlessEnded(dependency, {
    level: levelOfHarm(dependency),
    title: `Calls to ${dependency.name} are over its quota`,
    isShared: true,
    detail: sentences(
      `In the last minute it answered ${showNumber(throttled)} of ${counted(calls, 'call')} with 429.`,
      isKnown && `It accepts about ${showNumber(limit)} in ${showMs(SAMPLE_MS)}.`,
    ),
    controls: [
      canPace ? { kind: 'changePace', dependency, limit, windowMs: SAMPLE_MS } : { kind: 'allControls', dependency },
    ],
  });
}

function stoppedItems(dependency: Dependency): Finding | undefined {
  const items = [...new Set(badItems(dependency))];
  const { calls, failed, rejected } = lastMinute(dependency);
  // An idle breaker stays half-open, and rejects nothing.
  if (items.length === 0 || failed + rejected === 0) return undefined;
  const cause = `They keep failing at ${showFew(items)}${failed + rejected < calls ? ', and other calls succeed' : ''}.`;
  const title = `Calls to ${dependency.name} are stopped for a few URLs or keys`;
  return { level: 'notice', title, detail: sentences(cause, harm(dependency)), controls: [] };
}

function losing(dependency: Dependency): Finding | undefined {
  const { name } = dependency;
  const { calls, failed, rejected, fallbacks, withoutToken } = lastMinute(dependency);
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
    return stoppedItems(dependency);
  }
  if (failed === 0) {
    return found(
      `${share} of calls to ${name} were not sent`,
      'A breaker, a full bulkhead or the pace held them back.',
      [{ kind: 'allControls', dependency }],
    );
  }
  const title = fallbacks >= lost ? `Fallbacks are hiding failures of ${name}` : `${name} is failing ${share} of calls`;
  return found(title, '', relief(dependency));
}

function retrying(dependency: Dependency): Finding | undefined {
  const { calls, retries } = lastMinute(dependency);
  if (retries <= 2 || retries < calls * MANY_RETRIES_PER_CALL) return undefined;
  const title = `Retries are hiding failures of ${dependency.name}`;
  const detail = `In the last minute ${counted(calls, 'call')} needed ${showNumber(retries)} retries, which add to its load.`;
  return unlessEnded(dependency, { level: 'warning', title, detail, controls: relief(dependency) });
}

/** These origins belong to other people, so their failures are only a note while other calls succeed. */
function failingOrigins(dependency: Dependency): Finding | undefined {
  const cutOff = [...new Set(badItems(dependency))];
  const detail = sentences(cutOff.length > 0 && `Breakers are open for ${showFew(cutOff)}.`, harm(dependency));
  const title = `Some origins of ${dependency.name} are failing`;
  return detail === '' ? undefined : { level: 'notice', title, detail, controls: [] };
}

/** Gives one problem for each dependency: the first of its symptoms that needs attention. */
function health(dependency: Dependency, now: number, isLoopBlocked: boolean): Finding | undefined {
  const level = levelOfHarm(dependency);
  const whole = wholeBreaker(dependency, now, level, harm(dependency));
  const { calls, failed, rejected } = lastMinute(dependency);
  if (dependency.first.isAnyOrigin && !whole && failed + rejected < calls) return failingOrigins(dependency);
  const endpoints = endpointBreakers(dependency, level, harm(dependency));
  const breakers = [whole, replicasOut(dependency, level, harm(dependency)), endpoints].filter(
    (finding) => finding !== undefined,
  );
  // An idle breaker's own failures are over, or it would have opened again.
  const isStillFailing = breakers.length === 0 || (courseOfCalls(dependency)?.agoMs ?? Infinity) <= 2 * SAMPLE_MS;
  const findings = [
    ...breakers,
    denying(dependency),
    throttling(dependency),
    hanging(dependency),
    isStillFailing ? (losing(dependency) ?? retrying(dependency)) : undefined,
    // A blocked event loop makes every call seem slow.
    isLoopBlocked ? undefined : slowing(dependency),
    stoppedItems(dependency),
  ].filter((finding) => finding !== undefined);
  const alarm = findings.find(({ level }) => level !== 'notice');
  return alarm ? narrowed(dependency, alarm) : findings[0];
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

/** A call keeps the timeout that it began with. */
function withOlderCalls(
  { path, reports, instances }: Dependency,
  overrides: readonly ActiveOverride[],
  trouble: Finding | undefined,
): Finding | undefined {
  const setAt = overrides.find((override) => override.path === `${path}.timeoutMs`)?.at ?? -Infinity;
  const areOlder = reports.some(
    ({ stuck, longestMs }, index) => stuck > 0 && (instances[index]?.reportedAt ?? 0) - longestMs < setAt,
  );
  const note = `The new timeout does not apply to calls that began before it was set. ${UNTIL_RESTART}`;
  return trouble && areOlder ? { ...trouble, detail: sentences(trouble.detail, note) } : trouble;
}

/** A timeout that was lowered because of the trouble is no cause of it, so the override must have come first. */
function withOverride(
  dependency: Dependency,
  overrides: readonly ActiveOverride[],
  trouble: Finding | undefined,
): Finding | undefined {
  const override = overrides.find(({ path }) => path === `${dependency.path}.timeoutMs`);
  if (!override || !trouble || trouble.level === 'notice' || lastMinute(dependency).timeouts === 0) return trouble;
  const afterMs = Math.min(...dependency.reports.map(({ troubledSince = Infinity }) => troubledSince)) - override.at;
  const isLowered = Number(override.value) < Number(override.undoTo ?? Infinity);
  if (!isLowered || afterMs < 0 || afterMs > SOON_AFTER_MS) return trouble;
  return {
    ...trouble,
    title: `${trouble.title}, since an override lowered its timeout to ${showMs(Number(override.value))}`,
    controls: [{ kind: 'undo', override }],
  };
}

function pacing(dependency: Dependency): Finding | undefined {
  const waiting = total(dependency, ({ paced }) => paced);
  if (waiting === 0) return undefined;
  const title = `Calls to ${dependency.name} are waiting for its quota`;
  const detail = `The pace is holding ${counted(waiting, 'call')} back.`;
  return { level: 'notice', title, detail, controls: [{ kind: 'allControls', dependency }], isOftenBrief: true };
}

export function dependencyProblems({ dependencies, vitals, status }: Fleet, now: number): Problem[] {
  const isLoopBlocked = vitals.filter(isAnswering).some(isBlocked);
  return dependencies.flatMap((dependency) => {
    const trouble = withOlderCalls(dependency, status.overrides, health(dependency, now, isLoopBlocked));
    const finding = withFault(dependency, withOverride(dependency, status.overrides, trouble));
    return [
      ...keyed({ [`health ${dependency.path}`]: finding }, dependency),
      ...keyed({ [`pace ${dependency.path}`]: pacing(dependency) }),
    ];
  });
}
