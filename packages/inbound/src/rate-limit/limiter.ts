import type {
  ClientCount,
  LimitDecision,
  LimitGuard,
  LimitRule,
  LimitSettings,
  LimitStatus,
  LimitVerdict,
  Runtime,
} from '@muruna/core';
import type { Client, Counter } from './counter.ts';
import { andThen, type MaybeAsync } from './maybe-async.ts';

const MAX_DELAYED = 10_000;

/** Who asks a limit for how much. */
export interface Demand {
  readonly client: Client;
  readonly cost: number;
  /** This client's limit. */
  readonly limit: number;
  /** A leaky bucket refuses a delay that would not end within this time. */
  readonly timeLeftMs: number;
}

/** A limit's answer to a demand, with all that a refund needs. */
export interface Outcome {
  readonly client: Client;
  readonly cost: number;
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

/** One named limit: a client and a cost in, a decision out. It knows nothing of HTTP. */
export class Limiter implements LimitGuard {
  readonly kind = 'limit';
  readonly name: string;
  settings: LimitSettings;
  readonly #runtime: Runtime;
  readonly #counter: Counter;
  readonly #clientsCalled: (text: string) => Client[];
  readonly #scope: string;
  readonly #delays = new Set<Delay>();
  /** Used to look a client up when a function gives the limit. */
  #latestLimit = 1;

  /** `clientsCalled` gives the clients that an operator's text may mean, the likeliest first. */
  constructor(
    name: string,
    settings: LimitSettings,
    runtime: Runtime,
    counter: Counter,
    clientsCalled: (text: string) => Client[],
  ) {
    this.name = name;
    this.settings = settings;
    this.#runtime = runtime;
    this.#counter = counter;
    this.#clientsCalled = clientsCalled;
    this.#scope = `limit:${name}`;
  }

  configure(settings: LimitSettings): void {
    this.settings = settings;
  }

  status(): LimitStatus {
    const clearsByDigest = this.#counter.resetDigest !== undefined;
    return { keys: this.#counter.localKeys(this.#scope), waiting: this.#delays.size, clearsByDigest };
  }

  async inspect(text: string): Promise<ClientCount> {
    const rule = this.#lookUpRule();
    const counts = await Promise.all(this.#clientsCalled(text).map((client) => this.#counter.peek(client, rule)));
    const { used, remaining, resetMs } =
      counts.find((count) => count.used > 0 || (!count.isAllowed && rule.limit > 0)) ?? (counts[0] as LimitDecision);
    return { used, remaining: this.settings.limit === undefined ? undefined : remaining, resetMs };
  }

  async clear(text: string): Promise<void> {
    await Promise.all(this.#clientsCalled(text).map((client) => this.#counter.reset(client, this.#lookUpRule())));
  }

  async clearDigest(digest: string): Promise<void> {
    await this.#counter.resetDigest?.(digest, this.#lookUpRule());
  }

  /** Charges the cost if it fits. `settings` are those that the demand was worked out with. */
  decide({ client, cost, limit, timeLeftMs }: Demand, settings: LimitSettings): MaybeAsync<Outcome> {
    const rule = this.#rule(settings, limit, timeLeftMs);
    this.#latestLimit = limit;
    return andThen(this.#counter.decide(client, cost, rule), (counted) => {
      const decision = settings.cost === 0 ? needingQuota(counted) : counted;
      const outcome = this.#judge(client, cost, rule, decision, settings.mode === 'enforce');
      this.#runtime.events.emit('limit', { name: this.name, verdict: outcome.verdict, client: client.digest });
      return outcome;
    });
  }

  /** Gives back up to `amount` of the outcome's own cost, as far as it still counts. */
  async refund(outcome: Outcome, amount: number = outcome.cost): Promise<void> {
    const { client, cost, rule, decision } = outcome;
    const due = Math.min(amount, cost - outcome.refunded);
    if (due <= 0) return;
    outcome.refunded += due;
    await this.#counter.refund(client, due, rule, decision);
  }

  /** Charges the outcome's client more, even into debt. A negative cost comes first off the outcome's own. */
  async charge(outcome: Outcome, cost: number): Promise<void> {
    const own = Math.min(Math.max(0, -cost), outcome.cost - outcome.refunded);
    // The settings may have changed during a long request.
    const rule = this.#rule(this.settings, this.settings.limit ?? outcome.rule.limit, Infinity);
    const hasRest = cost + own !== 0 && rule.limit > 0;
    await Promise.all([this.refund(outcome, own), hasRest && this.#counter.charge(outcome.client, cost + own, rule)]);
  }

  #judge(client: Client, cost: number, rule: LimitRule, decision: LimitDecision, isEnforced: boolean): Outcome {
    const { isAllowed, waitMs, moreInMs, resetMs } = decision;
    const refusal = decision.source === 'none' ? 'unavailable' : 'refused';
    const verdict = isAllowed ? 'allowed' : isEnforced ? refusal : 'observed';
    const outcome: Outcome = { client, cost, rule, verdict, decision, refunded: 0 };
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

  #rule(settings: LimitSettings, limit: number, timeLeftMs: number): LimitRule {
    const { algorithm, windowMs, burst = limit, blockMs, maxKeys, onStoreFailure } = settings;
    // Redis decides in batches of equal rules, so the deadline changes a rule only where it matters.
    const maxWaitMs = algorithm === 'leaky-bucket' ? Math.max(0, Math.min(settings.maxWaitMs, timeLeftMs - 1)) : 0;
    return { scope: this.#scope, algorithm, limit, windowMs, burst, maxWaitMs, blockMs, maxKeys, onStoreFailure };
  }

  #lookUpRule(): LimitRule {
    return this.#rule(this.settings, this.settings.limit ?? this.#latestLimit, Infinity);
  }
}

/** A limit whose every request costs 0 is charged only afterwards, so it must refuse a client that has nothing left. */
function needingQuota(decision: LimitDecision): LimitDecision {
  const isSpent = decision.isAllowed && decision.remaining === 0 && decision.used > 0;
  return isSpent ? { ...decision, isAllowed: false, retryAfterMs: decision.moreInMs } : decision;
}
