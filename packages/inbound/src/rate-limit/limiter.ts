import {
  bitsOf,
  burstOf,
  type Caller,
  type ClientCount,
  commonQuota,
  digestIn,
  isBucket,
  type LimitDecision,
  type LimitGuard,
  type LimitRule,
  type LimitSettings,
  type LimitStatus,
  type LimitStore,
  type LimitVerdict,
  type Runtime,
  type TopReport,
} from '@muruna/core';
import { LRUCache } from 'lru-cache';
import type { Client } from '../clients/client.ts';
import { Callers } from './callers.ts';
import { ClientReader } from './client-reader.ts';
import { andThen, type MaybeAsync } from './maybe-async.ts';
import { type RateLimitOptions, titleOf } from './options.ts';
import { thirdPartyStore } from './third-party-store.ts';

const MAX_DELAYED = 10_000;
const MAX_PLANS = 25_000;

/** One request for quota: the client, its limit and the cost. */
export interface Demand extends Caller {
  readonly client: Client;
  readonly cost: number;
  /** A leaky bucket refuses a delay that would not end within this time. */
  readonly timeLeftMs: number;
}

/** A limit's decision on a demand, with everything that a refund needs. */
export interface Outcome {
  readonly client: Client;
  readonly cost: number;
  /** The client's limit before overrides. `rule.limit` is the limit after them. */
  readonly plan: number;
  readonly rule: LimitRule;
  readonly verdict: LimitVerdict;
  /** Its times count from the end of the delay, if there is one. */
  readonly decision: LimitDecision;
  readonly delay?: Delay;
  /** How much of `cost` has been given back, so that none is given back twice. */
  refunded: number;
}

/** A leaky bucket's wait, which must end before the work starts. */
export interface Delay {
  readonly endsAt: number;
  readonly ended: Promise<void>;
  endNow(): void;
}

/** One named limit: a client and a cost in, a decision out. */
export class Limiter implements LimitGuard {
  readonly kind = 'limit';
  readonly name: string;
  settings: LimitSettings;
  readonly clients: ClientReader;
  readonly #runtime: Runtime;
  readonly #store: LimitStore;
  readonly #isThirdParty: boolean;
  readonly #scope: string;
  readonly #delays = new Set<Delay>();
  readonly #callers: Callers;
  /** What the `limit` function last returned for recent clients. A look-up has no request to call it with. */
  #plans: LRUCache<string, number> | undefined;
  /** The lowest plan above 0 that has been seen. */
  #lowestPlan: number | undefined;

  constructor(options: RateLimitOptions, settings: LimitSettings, runtime: Runtime, ownStore: LimitStore) {
    this.name = options.name;
    this.settings = settings;
    this.clients = new ClientReader(titleOf(options), options, runtime);
    this.#runtime = runtime;
    this.#isThirdParty = options.store !== undefined;
    this.#store = this.#isThirdParty ? thirdPartyStore(options, runtime.events) : ownStore;
    this.#callers = new Callers(runtime.clock);
    this.#scope = `limit:${this.name}`;
  }

  configure(settings: LimitSettings): void {
    this.settings = settings;
  }

  status(): LimitStatus {
    const clearsByDigest = !this.#isThirdParty;
    const { sharedCount } = this.clients;
    return { keys: this.#store.localKeys(this.#scope), waiting: this.#delays.size, clearsByDigest, sharedCount };
  }

  top(): TopReport {
    return this.#callers.top(this.settings);
  }

  async lookUp(text: string, plan?: number): Promise<ClientCount> {
    const digest = digestIn(text);
    const count = await this.#countOfAny(digest ? [{ key: text, digest }] : this.clients.called(text), plan);
    // A subnet can have a count of its own, if `keyGenerator` returns it.
    if (count.used > 0 || count.lockedOutMs > 0 || !this.clients.holdsMany(text)) return count;
    const quota = this.#callers.ownLimits(this.settings).covering(bitsOf(text) as string) ?? commonQuota(this.settings);
    return { ...count, quota, remaining: undefined, isSubnet: true };
  }

  /** For `getKey`. Its keys come from callers, so one that looks like a handle is still a plain key. */
  inspect(key: string): Promise<ClientCount> {
    return this.#countOfAny(this.clients.called(key));
  }

  async clear(text: string): Promise<void> {
    const rule = this.#rule(this.settings, 1, 1);
    await Promise.all(this.clients.called(text).map((client) => this.#store.reset(this.#keyOf(client), rule)));
  }

  async clearDigest(digest: string): Promise<void> {
    if (!this.#isThirdParty) await this.#store.reset(digest, this.#rule(this.settings, 1, 1));
  }

  /** Charges the cost if it fits. `settings` are those that the demand was worked out with. */
  decide(demand: Demand, settings: LimitSettings): MaybeAsync<Outcome> {
    const { client, cost, limit: plan, timeLeftMs } = demand;
    const rule = this.#rule(settings, plan, this.#callers.quotaOf(client, plan, settings), cost, timeLeftMs);
    if (settings.limit === undefined) this.#notePlan(client.digest, plan);
    return andThen(this.#store.decide(this.#keyOf(client), cost, rule), (counted) => {
      const decision = settings.cost === 0 ? needingQuota(counted) : counted;
      const outcome = this.#judge(demand, rule, decision, settings.mode === 'enforce');
      const { verdict } = outcome;
      this.#callers.record(demand, verdict === 'refused' || verdict === 'observed');
      const usedShare = rule.burst > 0 ? decision.used / rule.burst : 1;
      this.#runtime.events.emit('limit', { name: this.name, verdict, client: client.digest, usedShare });
      return outcome;
    });
  }

  /** Gives back up to `amount` of the outcome's own cost, as far as it still counts. */
  async refund(outcome: Outcome, amount: number = outcome.cost): Promise<void> {
    const { client, cost, rule, decision } = outcome;
    const due = Math.min(amount, cost - outcome.refunded);
    if (due <= 0 || !(decision.isAllowed || this.#isThirdParty)) return;
    outcome.refunded += due;
    await this.#store.refund(this.#keyOf(client), due, rule, decision);
  }

  /** Charges the outcome's client more, even into debt. A negative cost comes first off the outcome's own. */
  async charge(outcome: Outcome, cost: number): Promise<void> {
    const own = Math.min(Math.max(0, -cost), outcome.cost - outcome.refunded);
    // The settings may have changed during a long request.
    const { settings } = this;
    const plan = settings.limit ?? outcome.plan;
    const rule = this.#rule(settings, plan, this.#callers.quotaOf(outcome.client, plan, settings));
    const hasRest = cost + own !== 0 && rule.limit > 0;
    await Promise.all([
      this.refund(outcome, own),
      hasRest && this.#store.charge(this.#keyOf(outcome.client), cost + own, rule),
    ]);
  }

  #keyOf({ key, digest }: Client): string {
    return this.#isThirdParty ? key : digest;
  }

  #notePlan(digest: string, plan: number): void {
    this.#plans ??= new LRUCache({ max: MAX_PLANS });
    this.#plans.set(digest, plan);
    if (plan > 0) this.#lowestPlan = Math.min(plan, this.#lowestPlan ?? plan);
  }

  #judge(
    { client, cost, limit: plan }: Demand,
    rule: LimitRule,
    decision: LimitDecision,
    isEnforced: boolean,
  ): Outcome {
    const { isAllowed, waitMs, moreInMs, resetMs } = decision;
    const refusal = decision.source === 'none' ? 'unavailable' : 'refused';
    const verdict = isAllowed ? 'allowed' : isEnforced ? refusal : 'observed';
    const outcome: Outcome = { client, cost, plan, rule, verdict, decision, refunded: 0 };
    if (waitMs === 0 || !isEnforced) return outcome;
    if (this.#delays.size >= MAX_DELAYED) {
      void this.refund(outcome);
      return { ...outcome, verdict: 'refused', decision: { ...decision, isAllowed: false, retryAfterMs: waitMs } };
    }
    const afterDelay = { ...decision, moreInMs: Math.max(0, moreInMs - waitMs), resetMs: resetMs - waitMs };
    return { ...outcome, verdict: 'delayed', decision: afterDelay, delay: this.#startDelay(waitMs) };
  }

  #startDelay(waitMs: number): Delay {
    const { alarms } = this.#runtime;
    let resolve: () => void;
    const ended = new Promise<void>((resolveEnded) => {
      resolve = resolveEnded;
    });
    const endNow = (): void => {
      if (this.#delays.delete(delay)) alarms.clear(alarm);
      resolve();
    };
    const alarm = alarms.after(waitMs, endNow);
    const delay = { endsAt: alarm.dueAt, ended, endNow };
    this.#delays.add(delay);
    return delay;
  }

  #rule(
    settings: LimitSettings,
    plan: number,
    limit: number,
    cost = settings.cost ?? 1,
    timeLeftMs = Infinity,
  ): LimitRule {
    const { algorithm, windowMs, blockMs, cost: fixedCost, maxKeys, onStoreFailure } = settings;
    const scope = this.#scope;
    const burst = algorithm === 'token-bucket' ? burstOf(settings, plan, limit, cost) : limit;
    // Redis decides in batches of equal rules, so the deadline changes a rule only where it matters.
    const maxWaitMs = algorithm === 'leaky-bucket' ? Math.max(0, Math.min(settings.maxWaitMs, timeLeftMs - 1)) : 0;
    return { scope, algorithm, limit, windowMs, burst, maxWaitMs, blockMs, fixedCost, maxKeys, onStoreFailure };
  }

  /** The count of the first of these clients that has used quota or is locked out. */
  async #countOfAny(clients: readonly Client[], plan?: number): Promise<ClientCount> {
    const counts = await Promise.all(clients.map((client) => this.#countOf(client, plan)));
    const counted = counts.find(({ used, lockedOutMs }) => used > 0 || lockedOutMs > 0);
    return counted ?? counts.find(({ quota }) => quota !== undefined) ?? (counts[0] as ClientCount);
  }

  async #countOf(client: Client, planElsewhere: number | undefined): Promise<ClientCount> {
    const { settings } = this;
    const knownPlan = settings.limit ?? this.#plans?.peek(client.digest) ?? planElsewhere;
    const plan = knownPlan ?? this.#lowestPlan ?? 1;
    const limit = this.#callers.quotaOf(client, plan, settings);
    const isKnown = (knownPlan ?? this.#callers.ownLimits(settings).of(client)) !== undefined;
    // A limit of 0 refuses without reading the count.
    const decision = await this.#store.peek(this.#keyOf(client), this.#rule(settings, plan, limit || plan || 1));
    const { isAllowed, used, remaining, retryAfterMs, resetMs } = decision;
    return {
      used,
      quota: isKnown ? limit : undefined,
      remaining: limit === 0 ? 0 : isKnown ? remaining : undefined,
      resetMs,
      lockedOutMs: settings.blockMs > 0 && !isAllowed ? retryAfterMs : 0,
      isEstimate: !isKnown && used > 0 && isBucket(settings),
    };
  }
}

/** A limit whose every request costs 0 is charged only afterwards, so it must refuse a client that has nothing left. */
function needingQuota(decision: LimitDecision): LimitDecision {
  const isSpent = decision.isAllowed && decision.remaining === 0 && decision.used > 0;
  return isSpent ? { ...decision, isAllowed: false, retryAfterMs: decision.moreInMs } : decision;
}
