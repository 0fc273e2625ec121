import { DURATION_ADVICE, readDuration, showSpan } from '@muruna/control/verdict';
import type { Answers, ChangeAction, Field } from '../actions/action.ts';

type Lifetime = ChangeAction['lifetime'];

const LIFETIMES = {
  override: { usual: '1h', longest: '30d', suggestions: ['5m', '15m', '1h', '4h', '1d', '7d'] },
  fault: { usual: '5m', longest: '1h', suggestions: ['1m', '5m', '15m', '1h'] },
};

/** The time in milliseconds, or what is wrong with it. */
function read(lifetime: keyof typeof LIFETIMES, answers: Answers): number | string {
  const { usual, longest } = LIFETIMES[lifetime];
  const ms = readDuration(answers('for').trim() || usual);
  if (ms === undefined) return DURATION_ADVICE;
  return ms > (readDuration(longest) as number) ? `It can last ${longest} at most.` : ms;
}

export function lifetimeFields(lifetime: Lifetime): Field[] {
  if (lifetime === 'none') return [];
  const { usual, suggestions } = LIFETIMES[lifetime];
  const hint = (answers: Answers): string => {
    const ms = read(lifetime, answers);
    return typeof ms === 'string' ? ms : `It undoes itself after ${showSpan(ms)}`;
  };
  return [{ name: 'for', label: 'For how long', placeholder: usual, suggestions, isOptional: true, hint }];
}

/** Throws for a time that the service would refuse. */
export function lifetimeMs(lifetime: Lifetime, answers: Answers): number | undefined {
  const ms = lifetime === 'none' ? undefined : read(lifetime, answers);
  if (typeof ms === 'string') throw new Error(ms);
  return ms;
}
