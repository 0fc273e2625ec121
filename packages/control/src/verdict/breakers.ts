import type { DependencyReport } from '@muruna/core';
import { type Dependency, trippedEndpoints, worstBreaker } from './fleet.ts';
import { sentences, showFew, showSpan } from './format.ts';
import { type Finding, type Level, onSome } from './problem.ts';
import { replicasOf, showReplicas } from './replica-states.ts';

/** Probes close or reopen a breaker at once, so one that stays half-open this long is getting none. */
const UNPROBED_MS = 5000;

const UNPROBED = 'Too few calls have come to show whether it has recovered. The next ones will be sent.';

type Breaker = DependencyReport['breaker'];

/** Whether no such breaker, on any instance, is refusing calls or waiting for a probe's answer. */
function areUnprobed(
  { reports, instances }: Dependency,
  breakersOf: (report: DependencyReport) => readonly Breaker[],
): boolean {
  return reports.every((report, index) =>
    breakersOf(report).every(({ state, since, isForced }) => {
      const isIdle = (instances[index]?.reportedAt ?? 0) - since >= UNPROBED_MS && !report.stuck;
      return !isForced && (state === 'closed' || (state === 'half-open' && isIdle));
    }),
  );
}

/** `harm` says what has become of the calls. */
export function wholeBreaker(dependency: Dependency, now: number, level: Level, harm: string): Finding | undefined {
  const { worst, count } = worstBreaker(dependency);
  const { state, isForced, since, reason } = worst.breaker;
  if (state === 'closed' && !isForced) return undefined;
  const title = `The breaker for ${dependency.name} is ${isForced ? 'forced ' : ''}${state}${onSome(count, dependency.reports.length)}`;
  const age = showSpan(now - since);
  if (isForced) {
    const meaning = state === 'open' ? `It has let no call through for ${age}.` : 'Calls are sent however many fail.';
    return { level, title, detail: sentences(meaning, harm), controls: [{ kind: 'releaseBreaker', dependency }] };
  }
  if (areUnprobed(dependency, ({ breaker }) => [breaker]))
    return { level: 'notice', title, detail: UNPROBED, controls: [] };
  const why = state === 'open' ? `Opened ${age} ago: ${reason}.` : 'It is letting trial calls through.';
  // Forcing it open would only stop the probes, and so keep it from closing.
  return { level, title, detail: sentences(why, harm), controls: [{ kind: 'allControls', dependency }] };
}

export function endpointBreakers(dependency: Dependency, level: Level, harm: string): Finding | undefined {
  const [narrow, ...more] = trippedEndpoints(dependency);
  if (narrow === undefined) return undefined;
  const { endpoint, isForced, state, count } = narrow;
  const title = `The breaker for ${endpoint} of ${dependency.name} is ${isForced ? 'forced ' : ''}${state}${onSome(count, dependency.reports.length)}`;
  const others = more.length > 0 && `So are those for ${showFew(more.map((each) => each.endpoint))}.`;
  if (areUnprobed(dependency, ({ endpoints }) => endpoints.filter(({ scope }) => scope === 'endpoint'))) {
    return { level: 'notice', title, detail: sentences(others, UNPROBED), controls: [] };
  }
  return {
    level,
    title,
    detail: sentences(others, 'Its other endpoints are being called.', harm),
    controls: [
      isForced ? { kind: 'forceEndpoint', dependency, endpoint, mode: 'auto' } : { kind: 'allControls', dependency },
    ],
  };
}

/** For each URL or key that is cut off, its endpoint. */
export function badItems({ reports }: Dependency): string[] {
  return reports.flatMap(({ endpoints }) =>
    endpoints.flatMap(({ scope, endpoint }) => (scope === 'item' ? endpoint : [])),
  );
}

/** The others carry its calls, so callers may suffer nothing yet. */
export function replicasOut(dependency: Dependency, level: Level, harm: string): Finding | undefined {
  const replicas = replicasOf(dependency.reports);
  const out = replicas.filter(({ outOn }) => outOn > 0);
  if (out.length === 0) return undefined;
  const names = showFew(out.map(({ replica }) => replica));
  return {
    level,
    title: `${out.length === 1 ? 'A replica' : 'Replicas'} of ${dependency.name} ${out.length === 1 ? 'is' : 'are'} out of service: ${names}`,
    detail: sentences(`${showReplicas(replicas).slice(0, 2).join('. ')}.`, harm),
    controls: [{ kind: 'allControls', dependency }],
  };
}
