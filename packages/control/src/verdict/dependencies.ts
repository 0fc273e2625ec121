import type { FaultSettings } from '@muruna/core';
import { type Dependency, type Fleet, lastMinute, total, trippedEndpoints, worstBreaker } from './fleet.ts';
import { counted, sentences, showMs, showNumber, showShare, showSpan } from './format.ts';
import { type Control, NOTABLE_SHARE, onSome, type Problem } from './problem.ts';

type Finding = Omit<Problem, 'key'>;

const MANY_RETRIES_PER_CALL = 0.2;

function harm(dependency: Dependency): string {
  const { calls, failed, rejected, fallbacks } = lastMinute(dependency);
  const lost = failed + rejected;
  if (lost === 0) return '';
  const what = failed === 0 ? 'were not sent' : rejected === 0 ? 'failed' : 'failed or were not sent';
  const cover =
    fallbacks === 0 ? 'with no fallback' : `and ${fallbacks >= lost ? 'all' : showNumber(fallbacks)} got a fallback`;
  return `In the last minute ${showNumber(lost)} of ${counted(calls, 'call')} ${what}, ${cover}.`;
}

/** Forcing the breaker open fails every call, so it is offered only where most fail anyway or have a fallback. */
function relief(dependency: Dependency): Control[] {
  const { calls, failed, rejected, retries, fallbacks } = lastMinute(dependency);
  const isRetrying = dependency.first.settings.retry !== false && retries > 0;
  const lost = failed + rejected;
  const isBetterCutOff = lost > 0 && (lost >= calls / 2 || fallbacks >= lost);
  return [
    ...(isRetrying ? [{ kind: 'stopRetries', dependency } as const] : []),
    isBetterCutOff ? { kind: 'forceOpen', dependency } : { kind: 'allControls', dependency },
  ];
}

/** One dependency's trouble is one problem, however many signs it has. */
function health(dependency: Dependency, now: number): Finding | undefined {
  const { name, reports } = dependency;
  const { calls, failed, rejected, fallbacks, retries } = lastMinute(dependency);
  const lost = failed + rejected;
  const level = lost - fallbacks > 0 && lost - fallbacks >= calls * NOTABLE_SHARE ? 'critical' : 'warning';
  const { worst, count } = worstBreaker(dependency);
  const { state, isForced, since, reason } = worst.breaker;
  const age = showSpan(now - since);

  if (isForced) {
    const meaning = state === 'open' ? `No calls have been sent for ${age}.` : 'Calls are sent however many fail.';
    const title = `The breaker for ${name} is forced ${state}${onSome(count, reports.length)}`;
    return {
      level,
      title,
      detail: sentences(meaning, harm(dependency)),
      controls: [{ kind: 'releaseBreaker', dependency }],
    };
  }
  if (state !== 'closed') {
    const why = state === 'open' ? `Opened ${age} ago: ${reason}.` : 'It is letting trial calls through.';
    const title = `The breaker for ${name} is ${state}${onSome(count, reports.length)}`;
    return {
      level,
      title,
      detail: sentences(why, harm(dependency)),
      controls: [
        { kind: 'forceOpen', dependency },
        { kind: 'allControls', dependency },
      ],
    };
  }
  const [narrow, ...more] = trippedEndpoints(dependency);
  if (narrow !== undefined) {
    const { endpoint } = narrow;
    const others = more.length > 0 && `So are those for ${more.map((each) => each.endpoint).join(', ')}.`;
    const modes = narrow.isForced ? (['auto'] as const) : (['open', 'close'] as const);
    return {
      level,
      title: `The breaker for ${endpoint} of ${name} is ${narrow.isForced ? 'forced ' : ''}${narrow.state}${onSome(narrow.count, reports.length)}`,
      detail: sentences(others || undefined, 'Its other endpoints are being called.', harm(dependency)),
      controls: modes.map((mode) => ({ kind: 'forceEndpoint', dependency, endpoint, mode })),
    };
  }
  if (lost > 0 && lost >= calls * NOTABLE_SHARE) {
    const share = showShare(lost, calls);
    if (failed === 0) {
      const detail = sentences(harm(dependency), 'A breaker, a full bulkhead or the pace held them back.');
      const controls: Control[] = [
        worst.settings.pace ? { kind: 'changePace', dependency } : { kind: 'allControls', dependency },
      ];
      return { level, title: `${share} of calls to ${name} were not sent`, detail, controls };
    }
    const title =
      fallbacks >= lost ? `Fallbacks are hiding failures of ${name}` : `${name} is failing ${share} of calls`;
    return { level, title, detail: harm(dependency), controls: relief(dependency) };
  }
  if (retries > 2 && retries >= calls * MANY_RETRIES_PER_CALL) {
    const detail = `In the last minute ${counted(calls, 'call')} needed ${showNumber(retries)} retries, which add to its load.`;
    return { level, title: `Retries are hiding failures of ${name}`, detail, controls: relief(dependency) };
  }
  return undefined;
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
    level: trouble?.level ?? 'warning',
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
  return dependencies.flatMap((dependency) => {
    const found = { health: withFault(dependency, health(dependency, now)), pace: pacing(dependency) };
    return Object.entries(found).flatMap(([topic, problem]) =>
      problem ? [{ ...problem, key: `${topic} ${dependency.path}` }] : [],
    );
  });
}
