import {
  type ClaimRefusal,
  type IdempotencyRule,
  type KeyTransaction,
  type Lease,
  runInRequest,
  type TransactionalClaim,
  type TransactionalStore,
} from '@muruna/core';
import type { Connection } from './connection.ts';
import { type Database, transactionSettings } from './database.ts';
import { QueryError } from './errors.ts';
import { claimRow, prepareTable, removeExpired, saveReply } from './key-table.ts';
import type { Job } from './operation.ts';
import { asStoreError, BEFORE_HANDLER, RequestTransaction } from './request-transaction.ts';
import { Slots } from './slots.ts';

const SWEEP_INTERVAL_MS = 60_000;
const NO_SUCH_TABLE = '42P01';

type Opened = ClaimRefusal | { readonly state: 'claimed'; readonly connection: Connection };

/** Idempotency keys in the application's own database, each claimed by the transaction that its handler writes in. */
export class PostgresIdempotencyStore implements TransactionalStore {
  readonly #database: Database;
  readonly #service: string;
  /** Handlers leave one connection free, for duplicates, replays and their own other queries. */
  readonly #slots: Slots;
  /** The keys that this process is running or about to run. Their duplicates need no connection. */
  readonly #running = new Map<string, Lease>();
  #table: Promise<void> | undefined;
  #sweepAt = -Infinity;

  constructor(database: Database, service: string) {
    const { runtime } = database;
    const { pool } = database.connections;
    this.#database = database;
    this.#service = service;
    this.#slots = new Slots(Math.max(1, pool.options.max - 1), runtime.alarms);
  }

  claim(lease: Lease): Promise<TransactionalClaim> {
    return this.#outsideRequest(async () => {
      try {
        await this.#prepare();
        return await this.#claim(lease);
      } catch (error) {
        this.#forget(lease);
        if (error instanceof QueryError && error.code === NO_SUCH_TABLE) this.#table = undefined;
        throw error;
      }
    });
  }

  begin(rule: IdempotencyRule): Promise<KeyTransaction> {
    return this.#outsideRequest(async () => {
      await this.#slots.take(this.#database.policy.settings.deadlineMs);
      const { transaction } = (await this.#openInSlot(rule)) as Extract<TransactionalClaim, { state: 'claimed' }>;
      return transaction;
    });
  }

  /** Or a failure would mark the request's 503 as not to be retried. */
  #outsideRequest<T>(work: () => Promise<T>): Promise<T> {
    return runInRequest(undefined, work).catch((error: unknown) => Promise.reject(asStoreError(error)));
  }

  async #claim(lease: Lease): Promise<TransactionalClaim> {
    const duplicate = this.#duplicateOf(lease);
    if (duplicate) return duplicate;
    if (this.#slots.tryTake()) return this.#openInSlot(lease.rule, lease);

    // Only a request that is going to run has to wait.
    const trial = await this.#open(lease.rule, lease);
    if (trial.state !== 'claimed') return trial;
    const refusal = this.#duplicateOf(lease);
    if (!refusal) this.#running.set(this.#idOf(lease), lease);
    await trial.connection.rollBack();
    if (refusal) return refusal;
    await this.#slots.take(this.#database.policy.settings.deadlineMs);
    return this.#openInSlot(lease.rule, lease);
  }

  /** The slot is given back when the transaction ends, or at once if there is none. */
  async #openInSlot(rule: IdempotencyRule, lease?: Lease): Promise<TransactionalClaim> {
    const onEnd = (): void => {
      if (lease) this.#forget(lease);
      this.#slots.giveBack();
    };
    const opened = await this.#open(rule, lease).catch((error: unknown) => {
      onEnd();
      throw error;
    });
    if (opened.state !== 'claimed') {
      onEnd();
      return opened;
    }
    const { connection } = opened;
    if (lease) this.#running.set(this.#idOf(lease), lease);
    const transaction = new RequestTransaction(connection, rule.leaseMs, {
      saveReply: (reply) => lease && saveReply(connection, this.#scopeOf(lease), lease, reply),
      onEnd,
    });
    return { state: 'claimed', transaction };
  }

  #open(rule: IdempotencyRule, lease: Lease | undefined): Promise<Opened> {
    const job: Job<Opened> = {
      target: { endpoint: 'idempotency', item: undefined, isNamed: true },
      runsUserCode: false,
      isHedgeable: false,
      run: async (connection, attempt) => {
        await connection.begin({ ...transactionSettings(attempt), idleMs: rule.leaseMs });
        const claim = lease && (await claimRow(connection, this.#scopeOf(lease), lease));
        if (claim && claim.state !== 'claimed') {
          await connection.rollBack();
          return claim as ClaimRefusal;
        }
        await connection.query(BEFORE_HANDLER);
        connection.statementLimitMs = attempt.call.settings.timeoutMs;
        return { state: 'claimed', connection };
      },
    };
    return this.#database.execute(job, { access: 'read' });
  }

  async #prepare(): Promise<void> {
    this.#table ??= prepareTable(this.#database).catch((error: unknown) => {
      this.#table = undefined;
      throw error;
    });
    await this.#table;
    void this.#sweep();
  }

  /** Claims start it, so an idle service sends the database nothing. */
  async #sweep(): Promise<void> {
    const { clock, events } = this.#database.runtime;
    if (clock.now() < this.#sweepAt) return;
    this.#sweepAt = Infinity;
    try {
      while (await removeExpired(this.#database));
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

  #scopeOf({ rule }: Lease): string {
    return `${this.#service}:${rule.scope}`;
  }

  #idOf({ rule, key }: Lease): string {
    return `${rule.scope} ${key}`;
  }
}
