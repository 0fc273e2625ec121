import { field, shapeOf } from '@muruna/control/settings';
import {
  ConfigError,
  type Options,
  POLICY_SETTINGS,
  Policy as PolicyEngine,
  type RunOptions,
  type Work,
  WorkOperation,
} from '@muruna/core';
import type { z } from 'zod';
import type { NameOption } from './options.ts';
import { checkNamed, optionsSchema, type Parts } from './parts.ts';

export interface PolicyOptions extends NameOption, Options<typeof POLICY_SETTINGS> {
  /** Tells an outage from a business error, which is not retried, trips nothing and gets no fallback. */
  isFailure?(error: unknown): boolean;
}

export interface Policy {
  /** Runs `work` under the policy. Pass its `signal` on, so that a timeout stops it. */
  run<T, F = never>(work: Work<T>, options?: RunOptions<F>): Promise<T | F>;
}

const SCHEMA: z.ZodType = optionsSchema({ ...shapeOf(POLICY_SETTINGS), isFailure: field.callback() });

export function declarePolicy(
  { runtime, settings, limitStore }: Parts,
  options: PolicyOptions,
): PolicyEngine<'policy'> {
  const { name } = options;
  return settings.declare(
    'policy',
    name,
    { ...options },
    (resolved) => new PolicyEngine('policy', name, resolved, runtime, limitStore),
  );
}

export function makePolicy(parts: Parts, options: PolicyOptions): Policy {
  checkNamed('policy', SCHEMA, options);
  const { name, isFailure } = options;
  const engine = declarePolicy(parts, options);
  return {
    run<T, F>(work: Work<T>, runOptions?: RunOptions<F>): Promise<T | F> {
      const mistake = mistakeIn(work, runOptions);
      if (mistake !== undefined) return Promise.reject(new ConfigError(`policy "${name}": ${mistake}`));
      return engine.execute(new WorkOperation<T | F>(work, runOptions, isFailure));
    },
  };
}

function mistakeIn(work: unknown, options: RunOptions<unknown> | undefined): string | undefined {
  if (typeof work !== 'function') return 'run() takes a function that starts the work, such as () => query().';
  return options === undefined ? undefined : mistakeInOptions('run', options);
}

/** Checked by hand, because a schema would cost more than the whole call. `extra` is an option of this method only. */
export function mistakeInOptions(method: string, options: RunOptions<unknown>, extra?: string): string | undefined {
  if (typeof options !== 'object' || options === null)
    return `${method}()'s last argument must be an object of options.`;
  for (const option in options) {
    if (option !== 'signal' && option !== 'fallback' && option !== 'access' && option !== 'key' && option !== extra) {
      const names = `signal, fallback, access, key${extra === undefined ? '' : `, ${extra}`}`;
      return `${method}() has no option "${option.slice(0, 40)}". The options are ${names}.`;
    }
  }
  const { signal, access = 'read', key = '' } = options;
  if (typeof key !== 'string' && typeof key !== 'number') return 'key must be text or a number.';
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') return 'signal must be an AbortSignal.';
  return access === 'read' || access === 'write' ? undefined : 'access must be "read" or "write".';
}
