import { THOUSANDS_OR_FRACTION } from '@muruna/control/settings';
import { DURATION_ADVICE, readDuration } from '@muruna/control/verdict';
import { InvalidArgumentError } from 'commander';

export function parseDuration(text: string): number {
  const ms = readDuration(text);
  if (ms === undefined) throw new InvalidArgumentError(DURATION_ADVICE);
  return ms;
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
  if (THOUSANDS_OR_FRACTION.test(text)) throw new InvalidArgumentError(`Write ${text.replace('.', '')}, or ${text}0.`);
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
