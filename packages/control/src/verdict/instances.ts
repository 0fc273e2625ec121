import { LATELY_MS, NOTABLE_SHARE } from './course.ts';
import type { Fleet } from './fleet.ts';
import { counted, sentences, showFew, showMs, showNumber, showShare, showSpan } from './format.ts';
import { sum } from './lists.ts';
import type { Problem } from './problem.ts';
import { errorShare, isAnswering, median, type Vitals } from './vitals.ts';

/** After this long, a lost instance is one level less severe. That comes sooner if it has been replaced. */
const RECENT_MS = 120_000;
const REPLACED_RECENT_MS = 25_000;

const OWN_EXIT = 'A normal stop looks the same if your code exits before gracefulShutdown() or close() has finished.';

/** An instance is slow when its median latency is this many times the usual one, and this much more. */
const SLOW = { times: 4, moreMs: 200, minRequests: 10 };

/** Such as `Instance a-1 is` or `2 instances are`. */
export function subject(some: readonly Vitals[], one: string, many: string): string {
  return some.length === 1 ? `Instance ${some[0]?.instance.id} ${one}` : `${showNumber(some.length)} instances ${many}`;
}

/** Nothing for one, which the title names. */
export function listed(some: readonly Vitals[]): string | false {
  return some.length > 1 && `They are ${showFew(some.map(({ instance }) => instance.id))}.`;
}

function latestAgeMs(some: readonly Vitals[]): number {
  return Math.min(...some.map(({ instance }) => instance.ageMs));
}

function lastKnown(gone: readonly Vitals[]): string {
  const errors = sum(gone, ({ errors }) => errors.bad);
  const requests = sum(gone, ({ requests }) => requests);
  return sentences(
    listed(gone),
    `Last heard from ${showSpan(latestAgeMs(gone))} ago.`,
    errors > 0 &&
      `In the minute before, ${showNumber(errors)} of ${counted(requests, 'request')} (${showShare(errors, requests)}) got a 5xx.`,
  );
}

/** Those that a new process has taken over from. On another host, as with a pod, it is one that started since. */
function replacedOf(all: readonly Vitals[]): Vitals[] {
  const restarted = all.filter(({ state }) => state === 'restarted');
  const successors = new Set(restarted.map(({ instance }) => 'replacedBy' in instance && instance.replacedBy));
  const starts = all
    .filter((each) => isAnswering(each) && !successors.has(each.instance.id))
    .map(({ instance }) => instance.startedAt)
    .sort((a, b) => a - b);
  const silent = all.filter(({ state }) => state === 'silent').sort((a, b) => a.instance.ageMs - b.instance.ageMs);
  const moved = silent.filter(({ instance }) => (starts.at(-1) ?? -Infinity) > instance.reportedAt && starts.pop());
  return [...restarted, ...moved];
}

function vanished(fleet: Fleet): Problem[] {
  const vitals = fleet.vitals.filter(({ instance }) => !instance.freezesWhenIdle);
  const replaced = replacedOf(vitals);
  const silent = vitals.filter((each) => ['silent', 'not answering'].includes(each.state) && !replaced.includes(each));
  const problems: Problem[] = [];
  if (silent.length > 0) {
    problems.push({
      key: 'silent',
      level: silent.some((each) => each.instance.ageMs < RECENT_MS && errorShare(each) >= NOTABLE_SHARE)
        ? 'critical'
        : 'warning',
      title: `${subject(silent, 'has', 'have')} stopped reporting`,
      detail: sentences(lastKnown(silent), 'The process has died, is frozen or has lost Redis.', OWN_EXIT),
      controls: [],
    });
  }
  if (replaced.length > 0) {
    problems.push({
      key: 'restarted',
      level: latestAgeMs(replaced) < REPLACED_RECENT_MS || replaced.length > 2 ? 'warning' : 'notice',
      title: `${subject(replaced, 'was', 'were')} replaced without shutting down`,
      detail: sentences(lastKnown(replaced), 'Look for a crash, or an out-of-memory kill.', OWN_EXIT),
      controls: [],
    });
  }
  return problems;
}

/** Compares instances, because one that has been slow since it started takes that for its usual latency. */
function slow({ vitals }: Fleet): Problem[] {
  const p50Of = ({ instance: { traffic, reportedAt } }: Vitals): number | null =>
    median(traffic.flatMap(([at, , , , p50Ms]) => (at > reportedAt - LATELY_MS ? (p50Ms ?? []) : [])));
  const busy = vitals.filter((each) => isAnswering(each) && p50Of(each) !== null && each.requests >= SLOW.minRequests);
  const usualMs = median(busy.map((each) => p50Of(each) ?? 0)) ?? 0;
  const some = busy.filter((each) => (p50Of(each) ?? 0) >= Math.max(usualMs * SLOW.times, usualMs + SLOW.moreMs));
  if (some.length === 0) return [];
  const slowestMs = Math.max(...some.map((each) => p50Of(each) ?? 0));
  const title = `${subject(some, 'is', 'are')} slower than the rest`;
  const detail = sentences(
    listed(some),
    `In the last ten seconds the median request took ${showMs(slowestMs)} there, against ${showMs(usualMs)} elsewhere.`,
  );
  return [{ key: 'slow instances', level: 'warning', title, detail, controls: [] }];
}

export function instanceProblems(fleet: Fleet): Problem[] {
  return [...vanished(fleet), ...slow(fleet)];
}
