import { checkSettings, field, type LiveSettings } from '@muruna/control/settings';
import { ConfigError, type LimitStore, type Runtime } from '@muruna/core';
import { z } from 'zod';

/** What every guard is built from. */
export interface Parts {
  readonly runtime: Runtime;
  readonly settings: LiveSettings;
  readonly limitStore: LimitStore;
}

/** The schema of one function's options: a name, `required` ones, and the rest. */
export function optionsSchema(
  optional: Record<string, z.ZodType>,
  required: Record<string, z.ZodType> = {},
): z.ZodType {
  return field.group(optional).extend({ name: field.name(), ...required });
}

export function checkNamed(maker: string, schema: z.ZodType, options: unknown): void {
  const name = (options as { name?: unknown } | undefined)?.name;
  checkSettings(
    typeof name === 'string' ? `${maker} ${JSON.stringify(name.slice(0, 100))}` : `${maker}()`,
    schema,
    options,
  );
}

/** Options that were silently ignored would leave the user thinking that they hold. */
export function withoutOptions<T>(maker: string, make: () => T): () => T {
  return (given?: unknown) => {
    if (given === undefined) return make();
    throw new ConfigError(`${maker}() takes no options. Write app.use(resilience.${maker}()).`);
  };
}

/** An object that has these methods, whichever copy of its library made it. */
export function withMethods(what: string, ...methods: string[]): z.ZodType {
  const hasAll = (value: unknown): boolean =>
    methods.every((method) => typeof (value as Record<string, unknown> | null | undefined)?.[method] === 'function');
  return z.custom(hasAll, { error: what });
}

export const CLOCK: z.ZodType = withMethods(
  'a clock, such as ManualClock from muruna/testing',
  'now',
  'epochMs',
  'setTimer',
);
