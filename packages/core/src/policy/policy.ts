import { CallError } from '../errors.ts';
import type { DependencyGuard, DependencyStatus } from '../guards.ts';
import { InFlight, type OpenCall } from '../in-flight.ts';
import type { LimitStore } from '../limits/store.ts';
import type { AttemptRecord, Dependency, DependencyKind } from '../records.ts';
import type { Runtime } from '../runtime.ts';
import type { PolicySettings, SettingsByKind } from '../settings.ts';
import { type Admission, admit, type Gates } from './admission.ts';
import { Attempt, type AttemptOwner, type AttemptResult, type Failure } from './attempt.ts';
import type { StreamEnd } from './attempt-context.ts';
import { AttemptTime } from './attempt-time.ts';
import type { BreakerScope, EndpointName } from './breaker-scope.ts';
import { Breakers, type Permits } from './breakers.ts';
import { Bulkhead } from './bulkhead.ts';
import { Call, watchWorkForWrites } from './call.ts';
import { type CallSources, GUARDED_CALL, type SettingSources, settingsForCall } from './call-settings.ts';
import { fallBackOrFail } from './fallback.ts';
import { HedgeDelay, raceWithHedge } from './hedge.ts';
import type { Verdict } from './judge.ts';
import { followStream } from './open-stream.ts';
import type { Operation } from './operation.ts';
import { Origins } from './origins.ts';
import { Pacer } from './pacer.ts';
import type { ReplicaSettings } from './replicas.ts';
import { type PlannedRetry, planRetry } from './retry.ts';
import { RetryBudget } from './retry-budget.ts';

export type { ReplicaStatus } from './replica.ts';
export { MAX_REPLICAS } from './replicas.ts';

const KEPT_FOR_RETRIES = 0.5;
const MAX_ENDPOINTS_LISTED = 20;

/**
 * A read that is stopped early says nothing of the dependency, so impatient callers, or hedges, could hide a hang.
 * After this many in a row at one endpoint or replica, reads are left to reach their own timeout, until one succeeds.
 */
const MAX_READS_STOPPED_EARLY = 3;

/** The dependency's own scope, for a call that names no endpoint. */
function endpointOf({ target, scopes }: Permits): BreakerScope {
  return scopes[Math.max(0, scopes.length - (target.endpoint === undefined ? 1 : 2))] as BreakerScope;
}

/**
 * Guards one dependency. Outermost first: fallback, deadline, retry, pace, breaker, bulkhead, attempt timeout.
 *
 * A call keeps the settings that it began with. Two things follow a change at once: the pace, breaker and bulkhead,
 * which all calls share, and switching retries off.
 */
export class Policy<Kind extends DependencyKind> implements DependencyGuard<Kind>, Gates, AttemptOwner {
  readonly kind: Kind;
  readonly name: string;
  readonly isAnyOrigin: boolean;
  readonly pacer: Pacer;
  readonly breakers: Breakers;
  readonly bulkhead: Bulkhead;
  readonly calls = new InFlight<OpenCall>();
  readonly attemptTime = new AttemptTime();
  settings: SettingsByKind[Kind];
  sources: SettingSources = { configured: [], overrides: [] };
  /** Another library has sent a call under this policy. */
  hasGuardedCalls = false;
  readonly #runtime: Runtime;
  readonly #dependency: Dependency;
  readonly #budget = new RetryBudget();
  readonly #origins = new Origins();
  readonly #hedgeDelay = new HedgeDelay();

  /** `quotas` holds the count for `pace`. */
  constructor(
    kind: Kind,
    name: string,
    settings: SettingsByKind[Kind],
    runtime: Runtime,
    quotas: LimitStore,
    isAnyOrigin = false,
  ) {
    const dependency: Dependency = { kind, name };
    this.kind = kind;
    this.name = name;
    this.isAnyOrigin = isAnyOrigin;
    this.settings = settings;
    this.#runtime = runtime;
    this.#dependency = dependency;
    this.pacer = new Pacer(dependency, quotas, runtime.clock);
    this.bulkhead = new Bulkhead(settings.bulkhead);
    this.breakers = new Breakers(
      settings.breaker,
      runtime.clock,
      {
        dependencyChanged: (change) => runtime.events.emit('breaker', { dependency, ...change }),
        narrowChanged: (scope, change) => {
          const replica = scope.width.kind === 'replica' && scope.target.origin;
          if (replica) runtime.events.emit('replicaBreaker', { dependency, replica, ...change });
          else runtime.events.emit('endpointBreaker', { dependency, ...scope.name, ...change });
        },
      },
      isAnyOrigin,
    );
    this.configure(settings);
    if (kind === 'client') watchWorkForWrites();
  }

  configure(settings: SettingsByKind[Kind]): void {
    this.settings = settings;
    this.pacer.configure(settings.pace);
    this.breakers.configure(
      settings.breaker,
      settings.breakerMode,
      settings.endpointModes,
      settings as ReplicaSettings,
    );
    this.bulkhead.configure(settings.bulkhead);
  }

  status(): DependencyStatus {
    const { all } = this.breakers.replicas;
    return {
      breaker: this.breakers.status(),
      endpoints: this.breakers
        .tripped()
        .slice(0, MAX_ENDPOINTS_LISTED)
        .map((scope) => ({ ...scope.name, ...scope.breaker.status() })),
      ...(all.length > 0 && { replicas: all.map((replica) => replica.status()) }),
      ...(this.isAnyOrigin && { isAnyOrigin: true }),
      running: this.bulkhead.running,
      queued: this.bulkhead.queued,
      paced: this.pacer.waiting,
      retryBudget: this.#budget.share,
      ...(this.hasGuardedCalls && this.settingsFor(GUARDED_CALL).deadlineMs === Infinity && { lacksTimeout: true }),
    };
  }

  endpointNames(): EndpointName[] {
    return this.breakers.endpointNames();
  }

  settingsFor(call: CallSources | undefined): PolicySettings {
    return call === undefined ? this.settings : settingsForCall(this.settings, this.sources, call);
  }

  async execute<T>(operation: Operation<T>): Promise<T> {
    const { clock } = this.#runtime;
    const call = new Call(
      this.#runtime,
      this.#dependency,
      this.settings,
      this.settingsFor(operation.settings),
      operation,
      this.calls,
    );
    if (this.isAnyOrigin) call.share = this.#origins.use(operation.target.origin as string, call.startedAt);
    let last: Failure | undefined;
    let retry: PlannedRetry | undefined;
    for (let now = call.startedAt; ; now = clock.now()) {
      let admission = this.#admit(call, now);
      if (admission instanceof Promise) {
        admission = await admission;
        now = clock.now();
      }
      if (admission instanceof CallError) return this.#giveUp(call, last, retry, admission);

      const result = await this.#attemptWithHedge(call, admission, now);
      if (result.verdict === undefined) {
        if (result.streamEnd === undefined) call.end('success');
        else call.endWithStream(result.streamEnd);
        return result.value;
      }

      last = result;
      if (operation.shouldResend?.()) {
        retry = undefined;
        continue;
      }
      retry = this.#areRetriesOn(call) ? planRetry(call, last, retry, this.breakers, this.#budgetOf(call)) : undefined;
      if (retry !== undefined) await call.pause(retry.delayMs).ended;
      if (retry === undefined || !this.#areRetriesOn(call)) return this.#giveUp(call, last, retry);
    }
  }

  shouldAwaitOutcome(permits: Permits): boolean {
    const atReplica = permits.replica === undefined ? 0 : ++permits.replica.scope.readsStoppedEarly;
    return Math.max(++endpointOf(permits).readsStoppedEarly, atReplica) > MAX_READS_STOPPED_EARLY;
  }

  attemptEnded(call: Call, record: AttemptRecord, permits: Permits, verdict: Verdict | undefined, now: number): void {
    const { outcome, durationMs } = record;
    this.#runtime.events.emit('attempt', record);
    if (permits.replica && outcome === 'failure') permits.replica.lastError = (record.error as CallError).message;
    this.breakers.record(permits, outcome, verdict?.isGeneral === true, durationMs, now, verdict?.cause);
    call.share?.recordAttempt(durationMs, call.fullSettings.timeoutMs, outcome === 'neutral');
    // A response that asks for a retry is not a failure, but it earns no retry budget.
    if (outcome !== 'success' || verdict?.retry === 'yes') return;
    endpointOf(permits).readsStoppedEarly = 0;
    if (permits.replica !== undefined) permits.replica.scope.readsStoppedEarly = 0;
    this.#budgetOf(call).recordSuccess(record.number > 1 && !record.isHedge);
    (call.share ?? this).attemptTime.record(durationMs);
    if (this.settings.hedge) this.#hedgeDelay.record(durationMs);
  }

  workEnded(call: Call): void {
    this.bulkhead.leave(call.share);
  }

  streamStarted(call: Call, record: AttemptRecord, permits: Permits, end: StreamEnd): void {
    const { clock } = this.#runtime;
    const startedAt = clock.now() - record.durationMs;
    const { endsAtHeaders } = call.operation;
    if (endsAtHeaders) this.workEnded(call);
    void followStream(this.#runtime, this.breakers, record, permits, end).then((counted) => {
      this.attemptEnded(call, record, counted, undefined, clock.now());
      if (endsAtHeaders) return;
      call.share?.recordAttempt(clock.now() - startedAt, call.fullSettings.timeoutMs, true);
      this.workEnded(call);
    });
  }

  #admit(call: Call, now: number): Admission | Promise<Admission> {
    const prerequisite = call.operation.neverWaits ? undefined : call.prerequisite();
    if (prerequisite === undefined) return admit(this, call, now);
    return call.waitFor(prerequisite).then((refusal) => refusal ?? admit(this, call, this.#runtime.clock.now()));
  }

  #budgetOf({ share }: Call): RetryBudget {
    return share?.budget ?? this.#budget;
  }

  #areRetriesOn({ operation }: Call): boolean {
    return this.settingsFor(operation.settings).retry !== false;
  }

  #giveUp<T>(call: Call<T>, last: Failure | undefined, unsent?: PlannedRetry, refusal?: CallError): Promise<T> {
    if (unsent?.isPaidFor) this.#budgetOf(call).refund();
    return fallBackOrFail(call, last, refusal);
  }

  #attemptWithHedge<T>(call: Call<T>, permits: Permits, now: number): Promise<AttemptResult<T>> {
    const first = this.#attempt(call, permits, now, false);
    const { hedge } = call.settings;
    const afterMs = hedge && call.operation.isHedgeable ? (hedge.afterMs ?? this.#hedgeDelay.delayMs) : undefined;
    return afterMs === undefined ? first.result : raceWithHedge(call, first, afterMs, () => this.#hedge(call, first));
  }

  #attempt<T>(call: Call<T>, permits: Permits, now: number, isHedge: boolean): Attempt<T> {
    const attempt = new Attempt(this, call, permits, now, isHedge);
    const { fault } = call.settings;
    const canSuffer = fault && !(fault.kind === 'latency' && call.operation.neverWaits);
    attempt.run(canSuffer && this.#runtime.random() < fault.ratio ? fault : undefined);
    return attempt;
  }

  /** A hedge is optional: it never queues, is never a probe, and leaves half of the budget for retries. */
  async #hedge<T>(call: Call<T>, first: Attempt<T>): Promise<Attempt<T> | undefined> {
    const budget = this.#budgetOf(call);
    if (call.unrepeatableWrite || budget.share <= KEPT_FOR_RETRIES || !budget.trySpend()) return undefined;
    const isInQuota = !this.pacer.isOn || (await this.pacer.tryTake());
    const { target } = call;
    const isClosed = this.breakers.scopesOf(target).every((scope) => scope.isClosed);
    if (isInQuota && first.isAwaited && isClosed && this.bulkhead.tryEnter(false, call.share)) {
      const now = this.#runtime.clock.now();
      const permits = this.breakers.acquire(target, now, call);
      if (typeof permits !== 'number') return this.#attempt(call, permits, now, true);
      this.bulkhead.leave(call.share);
    }
    budget.refund();
    return undefined;
  }
}
