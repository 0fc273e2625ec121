import { z } from 'zod';

// Each field's error text completes the sentence "NAME must be …".

/** Ten years: far above any real setting, and low enough that no sum or date overflows. */
const MAX_DURATION_MS = 10 * 366 * 86_400_000;

export function duration(min: number = 1, max: number = MAX_DURATION_MS): z.ZodNumber {
  const error = `a number of milliseconds, ${max === MAX_DURATION_MS ? `${min} or more and under ten years` : `from ${min} to ${max}`}`;
  return z.number({ error }).min(min, { error }).max(max, { error });
}

export function count(min: number, max: number): z.ZodNumber {
  const error = `a whole number from ${min} to ${max}`;
  return z.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

export function amount(): z.ZodNumber {
  const error = 'a number, 0 or more';
  return z.number({ error }).min(0, { error }).max(999_999_999_999_999, { error });
}

export function share(): z.ZodNumber {
  const error = 'a share above 0 and up to 1, such as 0.5 for 50%';
  return z.number({ error }).gt(0, { error }).max(1, { error });
}

export function flag(): z.ZodBoolean {
  return z.boolean({ error: 'true or false' });
}

export function oneOf<const Values extends readonly [string, ...string[]]>(
  ...values: Values
): z.ZodEnum<{ [Value in Values[number]]: Value }> {
  return z.enum(values, { error: `one of ${values.map((value) => `"${value}"`).join(', ')}` });
}

/** Every key may be left out, and no other may be added. */
export function group(shape: Record<string, z.ZodType>): z.ZodObject {
  return z.strictObject(shape, { error: 'an object of settings' }).partial();
}
