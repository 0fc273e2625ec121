import {
  type ClaimRefusal,
  currentRequest,
  type IdempotencyRule,
  type KeyTransaction,
  keyDigest,
  type Lease,
  runInRequest,
  type TransactionalClaim,
  type TransactionalStore,
} from '@muruna/core';
import { Connection, type TransactionSettings } from './connection.ts';
import { type Database, transactionSettings } from './database.ts';
import { QueryError } from './errors.ts';
import { BEFORE_HANDLER, KeyRows } from './key-rows.ts';
import { prepareTable, removeExpired } from './key-table.ts';
import type { Job } from './operation.ts';
import { asStoreError, RequestTransaction } from './request-transaction.ts';
import { type Claimant, claimantOf } from './turns.ts';

const SWEEP_INTERVAL_MS = 60_000;
const MARK_FIRST_MS = 600_000;
const NO_SUCH_TABLE = '42P01';

/** Inside the request, a failed call would add `X-Should-Retry: false` to a 503 that the caller should retry. */
function outsideRequest<T>(work: () => Promise<T>): Promise<T> {
  return runInRequest(undefined, work).catch((error: unknown) => Promise.reject(asStoreError(error)));
}

/** Idempotency keys in the application's own database, each claimed by the transaction that its handler writes in. */
export class PostgresIdempotencyStore implements TransactionalStore {
  readonly #database: Database;
  readonly #service: string;
  /** The keys that this process is running or about to run. Their duplicates need no connection. */
  readonly #running = new Map<string, Lease>();
  /** Until these times, a guard's keys are marked before their handlers run, because a later mark found no connection. */
  readonly #markFirstUntil = new WeakMap<IdempotencyRule, number>();
  #table: Promise<string> | undefined;
  #sweepAt = -Infinity;

  constructor(database: Database, service: string) {
    this.#database = database;
    this.#service = service;
  }

  claim(lease: Lease): Promise<TransactionalClaim> {
    const { request, caller } = claimantOf(currentRequest());
    // Many callers can share an address, or a scope.
    const claimant = { request, caller: `${caller} ${keyDigest(lease.caller)}` };
    return outsideRequest(async () => {
      try {
        const table = await this.#prepare();
        const claim = await this.#claim(table, lease, claimant);
        // A running request's mark is briefly unlocked while it is written or removed. That looks like a crash, so check again.
        return claim.state === 'abandoned' ? await this.#claim(table, lease, claimant) : claim;
      } catch (error) {
        this.#forget(lease);
        if (error instanceof QueryError && error.code === NO_SUCH_TABLE) this.#table = undefined;
        throw error;
      }
    });
  }

  begin(rule: IdempotencyRule): KeyTransaction {
    let giveBack: (() => void) | undefined;
    const connect = (): Promise<Connection> => {
      const claimant = claimantOf(currentRequest());
      return outsideRequest(async () => {
        giveBack = await this.#takePlace(claimant);
        return this.#open<never>(rule, claimant, (connection) =>
          connection.query(BEFORE_HANDLER).then(() => undefined),
        );
      });
    };
    return new RequestTransaction(this.#database, { leaseMs: rule.leaseMs, connect, onEnd: () => giveBack?.() });
  }

  async #claim(table: string, lease: Lease, claimant: Claimant): Promise<TransactionalClaim> {
    const duplicate = this.#duplicateOf(lease);
    if (duplicate) return duplicate;
    const rows = new KeyRows(this.#database, table, `${this.#service}:${lease.rule.scope}`, lease);
    const giveBack = this.#database.connections.handlers.tryTake(claimant);
    if (giveBack) return this.#claimInPlace(lease, claimant, rows, giveBack);

    // Only a request that is going to run has to wait.
    const trial = await this.#open(lease.rule, claimant, (connection) => rows.claim(connection));
    if (!(trial instanceof Connection)) return trial;
    const refusal = this.#duplicateOf(lease);
    if (!refusal) this.#running.set(this.#idOf(lease), lease);
    await trial.rollBack();
    return refusal ?? this.#claimInPlace(lease, claimant, rows, await this.#takePlace(claimant));
  }

  #takePlace(claimant: Claimant): Promise<() => void> {
    return this.#database.connections.handlers.take(claimant, this.#database.policy.settings.deadlineMs);
  }

  /** The place is given back when the transaction ends, or at once if there is none. */
  async #claimInPlace(
    lease: Lease,
    claimant: Claimant,
    rows: KeyRows,
    giveBack: () => void,
  ): Promise<TransactionalClaim> {
    const { rule } = lease;
    const onEnd = (): void => {
      this.#forget(lease);
      giveBack();
    };
    const opened = await this.#open(rule, claimant, async (connection, settings) => {
      const refusal = await rows.claim(connection);
      return refusal ?? (this.#marksFirst(rule) ? rows.markFirst(connection, settings) : undefined);
    }).catch((error: unknown) => {
      onEnd();
      if (rows.mayBeMarked) rows.unmark().catch(() => undefined);
      throw error;
    });
    if (!(opened instanceof Connection)) {
      onEnd();
      return opened;
    }
    this.#running.set(this.#idOf(lease), lease);
    const transaction = new RequestTransaction(this.#database, {
      leaseMs: rule.leaseMs,
      rows,
      connect: async () => opened,
      onMarkFailed: (error) => this.#startMarkingFirst(rule, error),
      onEnd,
    });
    return { state: 'claimed', transaction };
  }

  /** Begins a transaction, and gives its connection unless `claim` gives a refusal. */
  #open<Refusal extends ClaimRefusal>(
    rule: IdempotencyRule,
    claimant: Claimant,
    claim: (connection: Connection, settings: TransactionSettings) => Promise<Refusal | undefined>,
  ): Promise<Connection | Refusal> {
    const job: Job<Connection | Refusal> = {
      target: { endpoint: 'idempotency', item: undefined, isNamed: true },
      runsUserCode: false,
      isHedgeable: false,
      claimant,
      run: async (connection, attempt) => {
        const settings = { ...transactionSettings(attempt), idleMs: rule.leaseMs };
        await connection.begin(settings);
        const refusal = await claim(connection, settings);
        if (refusal === undefined) connection.statementLimitMs = attempt.call.settings.timeoutMs;
        else await connection.rollBack();
        return refusal ?? connection;
      },
    };
    return this.#database.execute(job, { access: 'read' });
  }

  #marksFirst(rule: IdempotencyRule): boolean {
    return this.#database.runtime.clock.now() < (this.#markFirstUntil.get(rule) ?? -Infinity);
  }

  #startMarkingFirst(rule: IdempotencyRule, error: unknown): void {
    if (this.#marksFirst(rule)) return;
    const { runtime, policy } = this.#database;
    this.#markFirstUntil.set(rule, runtime.clock.now() + MARK_FIRST_MS);
    const message = `postgres "${policy.name}" could not record an unrepeatable write, which needs one connection outside the pool. Check that PostgreSQL or PgBouncer has one to spare. For ${MARK_FIRST_MS / 60_000} minutes, a request that crashes will not run again, even if it sent no write.`;
    runtime.events.emit('warning', { message, error });
  }

  async #prepare(): Promise<string> {
    this.#table ??= prepareTable(this.#database).catch((error: unknown) => {
      this.#table = undefined;
      throw error;
    });
    const table = await this.#table;
    void this.#sweep(table);
    return table;
  }

  /** Claims start it, so an idle service sends the database nothing. */
  async #sweep(table: string): Promise<void> {
    const { clock, events } = this.#database.runtime;
    if (clock.now() < this.#sweepAt) return;
    this.#sweepAt = Infinity;
    try {
      while (await removeExpired(this.#database, table));
    } catch (error) {
      events.emit('warning', { message: 'Expired idempotency keys could not be removed.', error });
    }
    this.#sweepAt = clock.now() + SWEEP_INTERVAL_MS;
  }

  #duplicateOf(lease: Lease): ClaimRefusal | undefined {
    const first = this.#running.get(this.#idOf(lease));
    return first && { state: first.fingerprint === lease.fingerprint ? 'running' : 'mismatch' };
  }

  #forget(lease: Lease): void {
    if (this.#running.get(this.#idOf(lease)) === lease) this.#running.delete(this.#idOf(lease));
  }

  #idOf({ rule, key }: Lease): string {
    return `${rule.scope} ${key}`;
  }
}
