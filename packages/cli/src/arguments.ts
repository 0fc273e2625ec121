import { InvalidArgumentError } from 'commander';
import ms, { type StringValue } from 'ms';

/** Takes `15m` or `1h30m`. A bare number is refused, since nobody should have to guess its unit at 3 a.m. */
export function parseDuration(text: string): number {
  const parts = /^(?:[\d.]+ ?[a-z]+ ?){1,4}$/i.test(text) ? (text.match(/[\d.]+ ?[a-z]+/gi) ?? []) : [];
  const total = parts.reduce((sum, part) => sum + ms(part as StringValue), 0);
  if (!(total >= 1)) throw new InvalidArgumentError('Give a time with its unit, such as 90s, 15m or 2h.');
  return total;
}

export function parseNumber(text: string): number {
  if (!/^\d{1,15}(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a number, such as 20.');
  return Number(text);
}

/** Takes `0.2` or `20%`. */
export function parseShare(text: string): number {
  return text.endsWith('%') ? parseNumber(text.slice(0, -1)) / 100 : parseNumber(text);
}

/** Takes `20`, or `50%` for a scale. */
export function parseLimit(text: string): { limit: number } | { scale: number } {
  return text.endsWith('%') ? { scale: parseShare(text) } : { limit: parseNumber(text) };
}

/** The service reads numbers and flags from text by itself, so only an object needs parsing here. */
export function collectAssignment(text: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const [, path, value] = /^([^{]+)=(.+)$/s.exec(text) ?? [];
  if (path === undefined || value === undefined) {
    throw new InvalidArgumentError('Write PATH=VALUE, such as clients.shipping.timeoutMs=500.');
  }
  try {
    return { ...earlier, [path]: value.startsWith('{') ? JSON.parse(value) : value };
  } catch {
    throw new InvalidArgumentError(`An object must be JSON, such as '{"limit":10,"windowMs":1000}'.`);
  }
}
