import { courseAcross, NOTABLE_SHARE } from './course.ts';
import type { Fleet } from './fleet.ts';
import { counted, sentences, showFew, showNumber, showShare, showSpan } from './format.ts';
import { listed, subject } from './instances.ts';
import { type Finding, inItsCourse, isOftenAbandoned, keyed, levelOfHang, onSome, type Problem } from './problem.ts';
import { errorShare, isAnswering, median, NOTABLE_ERROR_SHARE, type Vitals } from './vitals.ts';

/** An instance stands out with this many errors, and this many times the usual share of them. */
const STANDS_OUT = { errors: 5, times: 4 };

function sum(some: readonly Vitals[], amountOf: (vitals: Vitals) => number): number {
  return some.reduce((total, each) => total + amountOf(each), 0);
}

function errorsOf(some: readonly Vitals[]): { failed: number; requests: number; share: string } {
  const failed = sum(some, ({ errors }) => errors.bad);
  const requests = sum(some, (each) => each.requests);
  return { failed, requests, share: showShare(failed, requests) };
}

function worseThanRest(all: readonly Vitals[]): Vitals[] {
  const usual = median(all.filter(({ requests }) => requests > 0).map(errorShare)) ?? 0;
  const least = Math.max(NOTABLE_SHARE, usual * STANDS_OUT.times);
  return all.filter((each) => each.errors.bad >= STANDS_OUT.errors && errorShare(each) >= least);
}

/** `others` is given when these instances stand out from them. */
function failing(some: readonly Vitals[], others?: readonly Vitals[]): Finding | undefined {
  const { failed, requests, share } = errorsOf(some);
  if (failed === 0 || failed < requests * NOTABLE_ERROR_SHARE) return undefined;
  const counts = sentences(
    others && listed(some),
    `In the last minute ${showNumber(failed)} of ${counted(requests, 'request')} got a 5xx${others ? ` there, against ${errorsOf(others).share} elsewhere` : ''}.`,
  );
  const finding: Finding = {
    level: failed >= requests * NOTABLE_SHARE ? 'critical' : 'warning',
    title: others
      ? `${subject(some, 'is', 'are')} failing ${share} of requests`
      : `${share} of requests are ending in a server error`,
    detail: `${counts} The log has each one's cause.`,
    controls: [],
  };
  const course = courseAcross(
    some.map(({ errors }) => errors),
    NOTABLE_ERROR_SHARE,
  );
  const title = others ? `${subject(some, 'has', 'have')} recovered` : 'Server errors have stopped';
  return inItsCourse(finding, course, { title, detail: counts });
}

function hanging(all: readonly Vitals[]): Finding | undefined {
  const stuck = sum(all, (each) => each.stuck);
  const abandoned = sum(all, (each) => each.abandoned.bad);
  const requests = sum(all, (each) => each.requests);
  if (stuck === 0 && !isOftenAbandoned(abandoned, requests)) return undefined;

  const routes = all.flatMap(({ instance }) => instance.lateRoutes ?? []).sort((a, b) => b.stuck - a.stuck);
  const names = showFew([...new Set(routes.map(({ route }) => route))]);
  const where = onSome(all.filter((each) => each.stuck + each.abandoned.bad > 0).length, all.length);
  const longestMs = Math.max(0, ...routes.map((route) => route.longestMs));
  const detail = sentences(
    stuck > 0 &&
      `${counted(stuck, 'request has', 'requests have')} waited too long for a reply, the oldest for ${showSpan(longestMs)}.`,
    abandoned > 0 &&
      `In the last minute callers gave up on ${showNumber(abandoned)} of ${counted(requests, 'request')}.`,
  );
  const level = levelOfHang(stuck, abandoned, requests);
  const finding = { level, title: `Requests are hanging${names && ` at ${names}`}${where}`, detail, controls: [] };
  const course = stuck > 0 ? undefined : courseAcross(all.map((each) => each.abandoned));
  return inItsCourse(finding, course, { title: 'Requests have stopped hanging', detail });
}

export function requestProblems({ vitals }: Fleet): Problem[] {
  const all = vitals.filter(isAnswering);
  const worse = worseThanRest(all);
  const rest = all.filter((each) => !worse.includes(each));
  return keyed({ hanging: hanging(all), 'failing instances': failing(worse, rest), errors: failing(rest) });
}
