import {
  type AttemptContext,
  BulkheadFullError,
  type Diagnosis,
  type Policy,
  type Runtime,
  TimeoutError,
} from '@muruna/core';
import { Connection } from './connection.ts';
import type { Connections, Waiter } from './connections.ts';
import { connectionError } from './errors.ts';
import type { PoolClient } from './pg-types.ts';
import type { Claimant } from './turns.ts';

/** A pool, as one `postgres()` uses it. */
export interface PoolUser {
  readonly connections: Connections;
  readonly policy: Policy<'policy'>;
  readonly runtime: Runtime;
}

/** By default a deadline is five timeouts, so a call may wait for four times as long as it has left. */
const MAX_WAIT_PER_TIME_LEFT = 4;

/** If the first response takes more than this share of the timeout, it was queued in a pooler such as PgBouncer. */
const POOLER_WAIT = 0.1;

/** No firewall drops a connection that has been idle for less. */
const WARM_MS = 1000;

/** One attempt's wait for a connection, up to the server's first answer on it. Aborting the attempt ends either. */
export class CheckOut implements Waiter {
  readonly claimant: Claimant;
  readonly owner: object | string | undefined;
  readonly isTransaction: boolean;
  readonly ready: Promise<Connection>;
  connection: Connection | undefined;
  /** When it joined the queue, and later when it got its connection. */
  since: number;
  readonly #user: PoolUser;
  readonly #attempt: AttemptContext;
  #answersBefore: number;
  readonly #hasToWait: boolean;
  #idleMs: number | undefined;
  #resolve!: (connection: Connection) => void;
  #reject!: (error: Error) => void;

  constructor(user: PoolUser, attempt: AttemptContext, claimant: Claimant, isTransaction: boolean) {
    const { connections, policy, runtime } = user;
    // A slow `postgres()` could hold every connection past a faster one's deadline, so cap each caller, not each request.
    const isSlow = connections.policies.some(({ settings }) => settings.timeoutMs < policy.settings.timeoutMs);
    this.claimant = claimant;
    this.owner = isSlow ? claimant.caller : claimant.request;
    this.isTransaction = isTransaction;
    this.since = runtime.clock.now();
    this.#user = user;
    this.#attempt = attempt;
    this.#answersBefore = connections.answers;
    this.ready = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    attempt.queued = this;
    attempt.onAbort = (reason) => {
      if (this.connection) return this.connection.discard(reason);
      if (reason instanceof TimeoutError) reason.message += ', waiting for a connection';
      this.#giveUp(reason);
    };
    this.#hasToWait = !connections.join(this);
  }

  get heldMs(): number {
    return this.#user.runtime.clock.now() - this.since;
  }

  /** A connection that was working just now, and is silent while the server answers on others, is in a pooler's queue. */
  get isWaiting(): boolean {
    if (this.connection === undefined) return true;
    return !this.connection.hasAnswered && (this.#idleMs ?? 0) < WARM_MS && !this.#isServerSilent;
  }

  get #isServerSilent(): boolean {
    const { answers, answering } = this.#user.connections;
    return answering === 0 && answers === this.#answersBefore;
  }

  /** Classifies an attempt that got no response from the server. Nothing has run, so another attempt is safe. */
  diagnoseSilence(): Diagnosis {
    // An idle connection can be dropped by a firewall, or by a server that has restarted and is well.
    if (this.#isServerSilent && (this.connection ? this.#idleMs === undefined : this.#user.connections.isConnecting))
      return { cause: 'outage', retry: 'yes', isGeneral: true };
    return this.connection ? { cause: 'no-outage', retry: 'yes' } : { cause: 'queue', retry: 'no' };
  }

  accept(client: PoolClient, idleMs: number | undefined): boolean {
    const { connections, policy, runtime } = this.#user;
    const { name } = policy;
    if (this.#hasToWait && this.#isLate()) {
      const message = `Too many calls to ${name} are waiting for a connection of its pool`;
      this.#giveUp(Object.assign(new BulkheadFullError(name), { message }));
      return false;
    }
    this.#idleMs = idleMs;
    this.#answersBefore = connections.answers;
    this.connection = new Connection(
      {
        name,
        runtime,
        pool: connections.pool,
        onAnswer: (isFirst) => this.#onAnswer(isFirst),
        onSuspect: () => connections.dropIdle(),
        checkIn: (isBroken) => {
          if (this.connection?.hasAnswered) connections.answering--;
          connections.checkIn(this, client, isBroken);
        },
      },
      client,
    );
    this.#excuseWait();
    this.#resolve(this.connection);
    return true;
  }

  fail(error: unknown): void {
    this.#giveUp(connectionError(this.#user.policy.name, error));
  }

  #giveUp(error: Error): void {
    this.#user.connections.leave(this);
    this.#reject(error);
  }

  /** Too little time is left to finish. Without this check, a long queue would send every call just before its deadline. */
  #isLate(): boolean {
    const { settings, startedAt, deadlineAt } = this.#attempt.call;
    const now = this.#user.runtime.clock.now();
    const neededMs = this.#user.policy.attemptTime.neededMs(settings.timeoutMs);
    return (
      deadlineAt - now - this.#user.connections.firstAnswerMs <
      Math.max(neededMs, Math.min(settings.timeoutMs, (now - startedAt) / MAX_WAIT_PER_TIME_LEFT))
    );
  }

  #onAnswer(isFirst: boolean): void {
    const { connections } = this.#user;
    connections.answers++;
    if (!isFirst) return;
    connections.answering++;
    connections.firstAnswerMs = this.heldMs;
    if (this.heldMs > POOLER_WAIT * this.#attempt.call.settings.timeoutMs) this.#excuseWait();
  }

  #excuseWait(): void {
    const now = this.#user.runtime.clock.now();
    this.#attempt.excuse(now - this.since);
    this.since = now;
  }
}
