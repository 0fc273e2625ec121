import { type GuardName, guardPath, ownerOf } from '@muruna/control/settings';
import { showDuration } from '../format.ts';
import type { Labels, Prometheus, Range, Values } from '../prometheus/client.ts';
import { type GuardSettings, readSettings, type SettingValue } from '../prometheus/settings.ts';
import { BREAKER } from './breaker-rule.ts';
import { BULKHEAD } from './bulkhead-rule.ts';
import { CONCURRENCY_LIMIT, RATE_LIMIT, refusalsIn } from './limit-rules.ts';
import { Observations, sumOf } from './observations.ts';
import { MIN_HISTORY_MS, Period } from './period.ts';
import { RETRY } from './retry-rule.ts';
import { type Judgement, type Rule, showCount } from './rule.ts';
import { DEADLINE, NO_TIMEOUT, TIMEOUT } from './timeout-rules.ts';
import { findUnguarded, type UnguardedFinding } from './unguarded.ts';

export interface Finding extends Judgement {
  readonly guard: GuardName;
  readonly setting: string;
  /** Today's values, leaving overrides aside. */
  readonly values: Readonly<Record<string, SettingValue>>;
  /** The client has guarded calls, and they do not get these values. */
  readonly skipsGuardedCalls?: true;
  /** How much time the judgement rests on. */
  readonly evidenceMs: number;
}

/** How to review one kind of guard. */
interface Method {
  readonly rules: readonly Rule[];
  readonly samples: Values;
  withoutIncidents(period: Period): Period;
}

/** The added 20 keep one bad call in a quiet step from counting as an incident. */
function perSample(amounts: Values, samples: Values): Values {
  return amounts.map((amount = 0, step) => amount / ((samples[step] ?? 0) + 20));
}

function methodFor({ kind }: GuardName, seen: Observations): Method {
  if (kind === 'client' || kind === 'policy') {
    const samples = seen.total('attempts');
    const failing = perSample(seen.total('attempts', 'outcome', 'failure'), samples);
    const latency = perSample(seen.total('successSeconds'), seen.total('attempts', 'outcome', 'success'));
    return {
      rules: [TIMEOUT, DEADLINE, RETRY, BREAKER, BULKHEAD],
      samples,
      withoutIncidents: (period) => period.withoutIncidents(failing, 0.02, 0.5).withoutIncidents(latency, 0.01),
    };
  }
  const measure = kind === 'limit' ? 'limitDecisions' : 'concurrencyDecisions';
  const samples = seen.total(measure);
  const refusing = perSample(refusalsIn(seen, measure), samples);
  return {
    rules: [kind === 'limit' ? RATE_LIMIT : CONCURRENCY_LIMIT],
    samples,
    withoutIncidents: (period) => period.withoutIncidents(refusing, 0.02),
  };
}

/** `free` is the time when the guard ran with no override. */
function reviewGuard({ settings, ...guard }: GuardSettings, seen: Observations, free: Period): Finding[] {
  const { rules, samples, withoutIncidents } = methodFor(guard, seen);
  const today = (setting: string): SettingValue | undefined => settings.get(setting)?.[free.lastStep ?? -1];
  const number = (setting: string): number | undefined => today(setting) as number | undefined;
  const word = (setting: string): string | undefined => today(setting) as string | undefined;

  const has = (setting: string): boolean => settings.get(setting)?.at(-1) !== undefined;

  return rules.map(({ setting, covers, minSamples, judge }) => {
    if (setting === TIMEOUT.setting && has('guardedCalls')) {
      return { guard, setting, values: {}, evidenceMs: 0, ...NO_TIMEOUT };
    }
    const covered = [...settings].filter(([name]) => covers.test(name));
    const unchanged = free.where((step) => covered.every(([name, values]) => values[step] === today(name)));
    const period = withoutIncidents(unchanged);
    const count = period.sum(samples);
    // A period is made of whole steps, which would overstate a short one.
    const span =
      period.durationMs < MIN_HISTORY_MS ? `under ${showDuration(MIN_HISTORY_MS)}` : showDuration(period.durationMs);
    const tooLittle: Judgement = {
      verdict: 'cannot tell',
      observed: count === 0 ? 'no usable samples' : `${showCount(count)} samples in ${span}`,
      why: `Too little data. It needs ${showCount(minSamples)} samples over ${showDuration(MIN_HISTORY_MS)}, under today's setting, with no override or incident.`,
    };
    const isEnough = count >= minSamples && period.durationMs >= MIN_HISTORY_MS;
    const values = covered.flatMap(([name]) => (today(name) === undefined ? [] : [[name, today(name)]]));
    return {
      guard,
      setting,
      values: Object.fromEntries(values),
      ...(has(setting === DEADLINE.setting ? 'guardedCalls' : `guardedCalls.${setting}`) && {
        skipsGuardedCalls: true as const,
      }),
      evidenceMs: period.durationMs,
      ...(isEnough ? judge({ seen, period, number, word }) : tooLittle),
    };
  });
}

/** Judges the guards that the service still has at the end of the range. */
export async function reviewService(
  prometheus: Prometheus,
  service: Labels,
  range: Range,
): Promise<{ findings: Finding[]; unguarded: UnguardedFinding[] }> {
  const guards = await readSettings(prometheus, service, range);
  const seen = await Observations.read(prometheus, service, range);
  const findings = guards
    .sort((a, b) => guardPath(a).localeCompare(guardPath(b)))
    .flatMap((guard) => {
      const existsAt = (step: number): boolean => [...guard.settings.values()].some((all) => all[step] !== undefined);
      if (!existsAt(range.steps - 1)) return [];
      const own = seen.series('overridden').filter(({ labels }) => ownerOf(labels.path ?? '', guards) === guard);
      const overridden = sumOf(own);
      const free = new Period(range).where((step) => existsAt(step) && !overridden[step]);
      return reviewGuard(guard, seen.of(guard), free);
    });
  return { findings, unguarded: findUnguarded(seen, range) };
}
