import ms, { type StringValue } from 'ms';

export const DURATION_ADVICE = 'Give a time with its unit, such as 90s, 15m or 2h.';

/** Reads `15m` or `1h30m` as milliseconds. A bare number is not read, since its unit would be a guess. */
export function readDuration(text: string): number | undefined {
  const parts = /^(?:[\d.]+ ?[a-z]+ ?){1,4}$/i.test(text) ? (text.match(/[\d.]+ ?[a-z]+/gi) ?? []) : [];
  const total = parts.reduce((sum, part) => sum + ms(part as StringValue), 0);
  return total >= 1 ? total : undefined;
}
