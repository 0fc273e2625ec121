import { ConfigError } from '@muruna/core';
import type { EnabledValidations } from 'express-rate-limit';
import type { RateLimitOptions } from './options.ts';

// Checks on what option functions return, which cannot be made at start-up.

/** The largest number that a RateLimit header can carry, which stands in for `Infinity`. */
export const MAX_QUOTA = 999_999_999_999_999;

/** Whether `validate` leaves on the check that express-rate-limit knows by this name. */
export function isChecked(
  { validate = true }: Pick<RateLimitOptions, 'validate'>,
  check: keyof EnabledValidations,
): boolean {
  return typeof validate === 'object' ? (validate[check] ?? validate.default ?? true) : validate;
}

/** `title` is such as `rateLimit "api"`. Only a number is quoted: anything else may be a caller's secret. */
export function invalid(title: string, option: string, expected: string, value: unknown): ConfigError {
  const found = typeof value === 'number' ? value : typeof value;
  return new ConfigError(`${title}: the ${option} function must return ${expected}, but returned ${found}.`);
}

export function checkAmount(title: string, option: string, value: unknown): number {
  if (typeof value === 'number' && value >= 0) return Math.min(value, MAX_QUOTA);
  throw invalid(title, option, 'a number, 0 or more', value);
}
