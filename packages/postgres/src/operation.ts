import {
  type Access,
  type AttemptContext,
  BulkheadFullError,
  CALLERS_DOING,
  CallError,
  type CallTarget,
  CancelledError,
  currentRequest,
  type Diagnosis,
  type Fallback,
  type FaultSettings,
  type Operation,
  type RunOptions,
  TimeoutError,
  UpstreamUnreachableError,
  WorkOperation,
} from '@muruna/core';
import { CheckOut, type PoolUser } from './check-out.ts';
import type { Connection } from './connection.ts';
import { isConflict, QueryError } from './errors.ts';
import { type Claimant, claimantOf } from './turns.ts';

/** Work on one connection. Unless it throws, it must release the connection or hand it on. */
export interface Job<T> {
  readonly target: CallTarget;
  readonly runsUserCode: boolean;
  readonly isHedgeable: boolean;
  /** Default: the current request or job. */
  readonly claimant?: Claimant | undefined;
  run(connection: Connection, attempt: AttemptContext, progress: Progress): Promise<T>;
}

/** How far an attempt has got. */
export interface Progress {
  readonly checkOut: CheckOut;
  /** The application's code has begun, and may have done things that no rollback undoes. */
  hasRunUserCode?: boolean;
}

const ANSWER: Diagnosis = { cause: 'answer', retry: 'no' };
const CONFLICT: Diagnosis = { cause: 'no-outage', retry: 'yes' };
const QUEUED_TOO_LONG: Diagnosis = { cause: 'queue', retry: 'no' };
const MAX_CAUSES = 4;

/** Libraries such as Drizzle wrap the error of a statement in their own. */
function causesOf(error: unknown): unknown[] {
  const chain = [error];
  while (chain.length <= MAX_CAUSES && (chain.at(-1) as Error | undefined)?.cause) {
    chain.push((chain.at(-1) as Error).cause);
  }
  return chain;
}

/** A job on a pooled connection, as a policy guards it. */
export class PostgresOperation<T> implements Operation<T> {
  readonly access: Access;
  readonly target: CallTarget;
  readonly signal: AbortSignal | undefined;
  readonly isHedgeable: boolean;
  readonly isRepeatable: boolean;
  readonly runsUserCode: boolean;
  readonly rollsBackWork: boolean;
  readonly #user: PoolUser;
  readonly #claimant: Claimant;
  readonly #job: Job<T>;
  /** Reads the options as `policy().run` does. */
  readonly #plain: WorkOperation<T>;
  /** Of the latest attempt. Only reads have two at once. */
  #progress: Progress | undefined;

  constructor(user: PoolUser, job: Job<T>, options: RunOptions<T>) {
    this.#plain = new WorkOperation<T>(() => undefined as T, options);
    this.access = this.#plain.access;
    this.target = options.key === undefined ? job.target : this.#plain.target;
    this.signal = options.signal;
    this.isHedgeable = job.isHedgeable;
    this.isRepeatable = this.access === 'read';
    this.runsUserCode = job.runsUserCode;
    this.rollsBackWork = job.runsUserCode;
    this.#user = user;
    this.#claimant = job.claimant ?? claimantOf(currentRequest());
    this.#job = job;
  }

  get mayHaveApplied(): boolean {
    return this.access === 'write' && this.#progress?.checkOut.connection?.mayHaveCommitted === true;
  }

  async start(attempt: AttemptContext): Promise<T> {
    // A handler's transaction comes with a claimant.
    const isTransaction = this.runsUserCode || this.#job.claimant !== undefined;
    const progress: Progress = { checkOut: new CheckOut(this.#user, attempt, this.#claimant, isTransaction) };
    this.#progress = progress;
    const connection = await progress.checkOut.ready;
    try {
      return await this.#job.run(connection, attempt, progress);
    } catch (error) {
      await connection.rollBack();
      for (const cause of attempt.call.mayHaveApplied ? causesOf(error) : []) {
        if (cause instanceof CallError || cause instanceof QueryError) cause.mayHaveApplied = true;
      }
      throw error;
    }
  }

  diagnose(error: unknown, isOwn: boolean): Diagnosis {
    if (isOwn && error instanceof CancelledError) return CALLERS_DOING;
    const { checkOut, hasRunUserCode } = this.#progress ?? {};
    const connection = checkOut?.connection;
    const isTimeout = isOwn && error instanceof TimeoutError;
    if (checkOut && !connection?.hasAnswered) {
      if (error instanceof BulkheadFullError) return QUEUED_TOO_LONG;
      const isLost = error instanceof UpstreamUnreachableError && error === connection?.endedBy;
      if (isTimeout || isLost) return checkOut.diagnoseSilence();
    }
    // A slow statement would be slow again, and add to the load.
    if (isTimeout) return { cause: this.#wasServerSlow() ? 'outage' : 'no-outage', retry: 'no' };
    const causes = causesOf(error);
    if (causes.some(isConflict)) return CONFLICT;
    // An error from the transaction's other calls says nothing of this database.
    const outage = isOwn || connection === undefined ? error : causes.find((cause) => cause === connection.endedBy);
    if (!(outage instanceof CallError)) return ANSWER;
    const isGeneral = outage instanceof UpstreamUnreachableError;
    const isSafeToRepeat = !this.mayHaveApplied && (!hasRunUserCode || this.access === 'read');
    return { cause: 'outage', retry: isGeneral && isSafeToRepeat ? 'yes' : 'no', isGeneral };
  }

  injectedError(fault: FaultSettings, attempt: AttemptContext): unknown {
    return this.#plain.injectedError(fault, attempt);
  }

  fallback(error: unknown): Fallback<T> | undefined {
    return this.#plain.fallback(error);
  }

  /** Time spent in the application's own code is not the server's fault. */
  #wasServerSlow(): boolean {
    const { connection, heldMs = 0 } = this.#progress?.checkOut ?? {};
    return connection === undefined || 2 * connection.serverMs >= heldMs;
  }
}
