import type { RetryDenial } from '../event-types.ts';
import type { DependencyGuard, DependencyStatus } from '../guards.ts';
import type { LimitStore } from '../limits/store.ts';
import type { Dependency, DependencyKind } from '../records.ts';
import type { Runtime } from '../runtime.ts';
import type { SettingsByKind } from '../settings.ts';
import { admit, type Gates } from './admission.ts';
import { Attempt, type AttemptOwner } from './attempt.ts';
import { AttemptTime } from './attempt-time.ts';
import { backoffMs } from './backoff.ts';
import { Breaker, type Permit } from './breaker.ts';
import { RetryBudget } from './budget.ts';
import { Bulkhead } from './bulkhead.ts';
import { Call } from './call.ts';
import { startWithFault } from './faults.ts';
import { giveUp } from './give-up.ts';
import { HedgeDelay, raceWithHedge } from './hedge.ts';
import type { Operation, Verdict } from './operation.ts';
import { Pacer } from './pacer.ts';

const KEPT_FOR_RETRIES = 0.5;

function startOperation<T>(attempt: Attempt<T>): T | PromiseLike<T> {
  return attempt.call.operation.start(attempt);
}

/** Guards one dependency. Outermost first: fallback, deadline, retry, pace, breaker, bulkhead, attempt timeout. */
export class Policy<Kind extends DependencyKind> implements DependencyGuard<Kind>, Gates, AttemptOwner {
  readonly kind: Kind;
  readonly name: string;
  readonly pacer: Pacer;
  readonly breaker: Breaker;
  readonly bulkhead: Bulkhead;
  readonly attemptTime = new AttemptTime();
  settings: SettingsByKind[Kind];
  readonly #runtime: Runtime;
  readonly #dependency: Dependency;
  readonly #budget = new RetryBudget();
  readonly #hedgeDelay = new HedgeDelay();

  /** `quotas` holds the count for `pace`. */
  constructor(kind: Kind, name: string, settings: SettingsByKind[Kind], runtime: Runtime, quotas: LimitStore) {
    const dependency: Dependency = { kind, name };
    this.kind = kind;
    this.name = name;
    this.settings = settings;
    this.#runtime = runtime;
    this.#dependency = dependency;
    this.pacer = new Pacer(dependency, quotas, runtime.clock);
    this.bulkhead = new Bulkhead(settings.bulkhead);
    this.breaker = new Breaker(settings.breaker, runtime.clock, (change) =>
      runtime.events.emit('breaker', { dependency, ...change }),
    );
    this.configure(settings);
  }

  configure(settings: SettingsByKind[Kind]): void {
    this.settings = settings;
    this.pacer.configure(settings.pace);
    this.breaker.configure(settings.breaker, settings.breakerMode);
    this.bulkhead.configure(settings.bulkhead);
  }

  status(): DependencyStatus {
    return {
      breaker: this.breaker.status(),
      running: this.bulkhead.running,
      queued: this.bulkhead.queued,
      paced: this.pacer.waiting,
      retryBudget: this.#budget.share,
    };
  }

  async execute<T>(operation: Operation<T>): Promise<T> {
    const { clock } = this.#runtime;
    const call = new Call(this.#runtime, this.#dependency, this.settings, operation);
    let last: Attempt<T> | undefined;
    let delayMs: number | undefined = 0;
    let hasPaid = false;
    for (let now = call.startedAt; ; now = clock.now()) {
      let admission = admit(this, call, now);
      if (admission instanceof Promise) {
        admission = await admission;
        now = clock.now();
      }
      if (typeof admission !== 'number') {
        if (hasPaid) this.#budget.refund();
        return giveUp(call, last, admission);
      }

      last = await this.#attemptWithHedge(call, admission, now);
      if (last.verdict === undefined) {
        call.end();
        return last.value as T;
      }

      delayMs = this.#planRetry(call, last.verdict, last.error, delayMs);
      if (delayMs === undefined) return giveUp(call, last);
      hasPaid = this.settings.retry !== false && this.settings.retry.budget;
      await call.pause(delayMs).ended;
      // Switching retries off also stops the calls that were waiting to retry.
      if (!this.settings.retry) {
        if (hasPaid) this.#budget.refund();
        return giveUp(call, last);
      }
    }
  }

  attemptEnded(attempt: Attempt, now: number): void {
    const { outcome, durationMs } = attempt;
    this.#runtime.events.emit('attempt', attempt);
    this.breaker.record(attempt.permit, outcome, durationMs, now);
    this.bulkhead.leave();
    // A reply that asks for another try is no failure, but neither has it helped.
    if (outcome !== 'success' || attempt.verdict?.retry === 'yes') return;
    this.#budget.recordSuccess(attempt.number > 1 && !attempt.isHedge);
    this.attemptTime.record(durationMs);
    if (this.settings.hedge) this.#hedgeDelay.record(durationMs);
  }

  #attemptWithHedge<T>(call: Call<T>, permit: Permit, now: number): Promise<Attempt<T>> {
    const first = this.#attempt(call, permit, now);
    const { hedge } = call.settings;
    const afterMs = hedge && call.operation.isHedgeable ? (hedge.afterMs ?? this.#hedgeDelay.delayMs) : undefined;
    return afterMs === undefined ? first.ended : raceWithHedge(first, afterMs, () => this.#hedge(first));
  }

  #attempt<T>(call: Call<T>, permit: Permit, now: number, rival?: Attempt<T>): Attempt<T> {
    const attempt = new Attempt(this, call, permit, now, rival);
    const { fault } = this.settings;
    if (call.cancellation) attempt.cancel(call.cancellation);
    else if (fault && this.#runtime.random() < fault.ratio) attempt.run(() => startWithFault(attempt, fault));
    else attempt.run(startOperation);
    return attempt;
  }

  /** A hedge is a luxury: it waits for nothing, is never a probe, and leaves half of the budget for retries. */
  async #hedge<T>(first: Attempt<T>): Promise<Attempt<T> | undefined> {
    if (this.#budget.share <= KEPT_FOR_RETRIES || !this.#budget.trySpend()) return undefined;
    const isInQuota = !this.pacer.isOn || (await this.pacer.tryTake());
    if (isInQuota && !first.isOver && this.breaker.status().state === 'closed' && this.bulkhead.tryEnter()) {
      return this.#attempt(first.call, this.breaker.acquire() as Permit, this.#runtime.clock.now(), first);
    }
    this.#budget.refund();
    return undefined;
  }

  /** The wait before the next attempt, already paid for, or undefined when there is to be none. */
  #planRetry(call: Call, verdict: Verdict, error: unknown, previousMs: number): number | undefined {
    const { retry } = this.settings;
    const { clock, random, events } = this.#runtime;
    if (!retry || verdict.retry === 'no' || call.attempts >= retry.attempts || call.cancellation) return undefined;
    if (verdict.retry === 'forbidden') return this.#denyRetry('upstream');

    const delayMs = Math.max(backoffMs(retry, call.attempts, previousMs, random), verdict.retryAfterMs ?? 0);
    if (clock.now() + delayMs >= call.deadlineAt) return this.#denyRetry('deadline');
    if (this.breaker.status().state === 'open' && this.breaker.retryAfterMs() > delayMs) return undefined;
    if (retry.budget && !this.#budget.trySpend()) return this.#denyRetry('budget');
    events.emit('retry', { dependency: this.#dependency, attempt: call.attempts, delayMs, error });
    return delayMs;
  }

  #denyRetry(reason: RetryDenial): undefined {
    this.#runtime.events.emit('retryDenied', { dependency: this.#dependency, reason });
  }
}
