import { optionsCheck } from '@muruna/control/settings';
import {
  ConfigError,
  NAMED,
  type Named,
  type Options,
  POLICY_SETTINGS,
  Policy as PolicyEngine,
  type RunOptions,
  setting,
  type Work,
  WorkOperation,
} from '@muruna/core';
import type { Parts } from './parts.ts';

const OPTIONS = {
  /** Return false for an error that is not the dependency's fault. It is then not retried, opens no breaker and gets no fallback. */
  isFailure: setting.callback<(error: unknown) => boolean>(),
};

export interface PolicyOptions extends Named, Options<typeof POLICY_SETTINGS>, Options<typeof OPTIONS> {}

export interface Policy {
  /** Runs `work` under the policy. Pass its `signal` on, so that a timeout stops it. */
  run<T, F = never>(work: Work<T>, options?: RunOptions<F>): Promise<T | F>;
}

const checkOptions = optionsCheck('policy', NAMED, POLICY_SETTINGS, OPTIONS);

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
  checkOptions(options);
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
