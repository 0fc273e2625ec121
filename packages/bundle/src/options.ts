import { IncomingMessage } from 'node:http';
import { type Clock, ConfigError, setting } from '@muruna/core';

export const CLOCK_OPTION = {
  /** For tests: `ManualClock` from `muruna/testing`. */
  clock: setting.withMethods<Clock>('a clock, such as ManualClock from muruna/testing', 'now', 'epochMs', 'setTimer'),
};

/** Compose, Kubernetes and many shells pass a variable that is not set as empty text. */
export function withoutBlanks<T>(options: T, names: readonly string[]): T {
  const given = Object(options);
  const blanks = names.filter((name) => typeof given[name] === 'string' && given[name].trim() === '');
  return blanks.length === 0 ? options : { ...options, ...Object.fromEntries(blanks.map((name) => [name, undefined])) };
}

/** Express calls a maker that was added without its parentheses, and the request then arrives as the options. */
export function refusingRequests<Makers extends object>(makers: Makers): Makers {
  const checked = Object.entries(makers).map(([name, make]) => [
    name,
    (given: unknown): unknown => {
      if (!(given instanceof IncomingMessage)) return make(given);
      throw new ConfigError(
        `Express was given resilience.${name} itself. Call it, with any options, and pass the result: resilience.${name}().`,
      );
    },
  ]);
  return Object.fromEntries(checked);
}

/** Options that were silently ignored would leave the user thinking that they hold. */
export function withoutOptions<T>(maker: string, make: () => T): () => T {
  return (given?: unknown) => {
    if (given === undefined) return make();
    throw new ConfigError(`${maker}() takes no options. Write app.use(resilience.${maker}()).`);
  };
}
