import type { Outcome } from '../records.ts';

/**
 * Why an attempt gave no value.
 * - `answer`: the dependency worked, and said no.
 * - `outage`: it failed, or was silent for its whole time.
 * - `no-outage`: it gave no usable answer, for a reason that says nothing of its health.
 * - `queue`: it was never sent, because other work held every connection.
 * - `caller`: the call was cancelled or invalid.
 */
export type Cause = 'answer' | 'outage' | 'no-outage' | 'queue' | 'caller';

/** What an error means, as far as the operation alone can tell. */
export interface Diagnosis {
  readonly cause: Cause;
  /** Another attempt is safe and might help. `forbidden`: it would be, but the dependency said not to. */
  readonly retry: 'yes' | 'no' | 'forbidden';
  /** How long the dependency asked us to wait. */
  readonly retryAfterMs?: number | undefined;
  /** The fault is the whole dependency's, whichever endpoint met it: the connection could not be made. */
  readonly isGeneral?: boolean;
}

export const CALLERS_DOING: Diagnosis = { cause: 'caller', retry: 'no' };

/** What only the policy knows of an attempt. */
export interface AttemptFacts {
  /** The time that the settings give an attempt. */
  readonly fullMs: number;
  /** The time that this one had, which a deadline may have shortened. */
  readonly allowedMs: number;
  readonly usedMs: number;
  /** Its work made a write, through a client, that must not be sent again. */
  readonly hasUnrepeatableWrite: boolean;
  /** An injected fault failed it. That counts against the whole dependency. */
  readonly isInjected: boolean;
}

export interface Verdict extends Diagnosis {
  readonly outcome: Outcome;
  /** A fallback may serve. */
  readonly isUnavailable: boolean;
}

const OUTCOMES: Record<Cause, Outcome> = {
  answer: 'success',
  outage: 'failure',
  'no-outage': 'neutral',
  queue: 'neutral',
  caller: 'neutral',
};

/** Deadlines shrink a little at each hop, and a dependency may report missing one just before our own alarm does. */
const NEARLY_ALL = 0.9;

/** A dependency is told its time in whole milliseconds. */
const ROUNDING_MS = 1;

/** Decides the outcome of an attempt that gave no value, and whose fault it was. */
export function judge(diagnosis: Diagnosis, facts: AttemptFacts): Verdict {
  const { fullMs, allowedMs, usedMs } = facts;
  const hadTooLittleTime = allowedMs < NEARLY_ALL * fullMs && usedMs + ROUNDING_MS >= NEARLY_ALL * allowedMs;
  const cause = diagnosis.cause === 'outage' && hadTooLittleTime ? 'no-outage' : diagnosis.cause;
  return {
    cause,
    outcome: OUTCOMES[cause],
    isUnavailable: cause === 'outage' || cause === 'no-outage' || cause === 'queue',
    retry: facts.hasUnrepeatableWrite && diagnosis.retry === 'yes' ? 'no' : diagnosis.retry,
    retryAfterMs: diagnosis.retryAfterMs,
    isGeneral: facts.isInjected || diagnosis.isGeneral === true,
  };
}
