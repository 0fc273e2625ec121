import type { BreakerSettings, ClientSettings } from '../settings.ts';
import type { ScopeContext } from './breaker-scope.ts';
import { RECENT_MS, type Result } from './failure-spread.ts';
import { Replica } from './replica.ts';

export const MAX_REPLICAS = 100;

export type ReplicaSettings = Partial<Pick<ClientSettings, 'balance' | 'replicaModes'>>;

/** What limits a call's choice of replica. */
export interface Itinerary {
  /** The only one that it may use. */
  readonly origin?: string | undefined;
  readonly tried?: readonly string[] | undefined;
}

const SLOW_START_MS = 10_000;
const FIRST_SHARE = 0.1;

/** Replicas within this factor of the quickest count as equally quick. */
const EVEN_LATENCY = 2;

/** Of the best replica's weight. It keeps a few calls going to the worst, which show when it recovers. */
const MIN_WEIGHT = 0.01;

/** Under failover, a replica with this many failures in a row passes half of its calls on, to test the next. */
const FAILURES_TO_COMPARE = 2;

/** Once this many replicas have failed, the rest are assumed to fail too. */
const ENOUGH_REPLICAS = 10;

/** Chooses the replica for each attempt. It is empty for a dependency with one URL. */
export class Replicas {
  all: readonly Replica[] = [];
  readonly #context: ScopeContext;
  /** A name server may drop an address and give it again, which must not bring it back into service. */
  #departed: Replica[] = [];
  #rule: BreakerSettings | false = false;
  #settings: ReplicaSettings = {};
  /** False while every call has named its own replica, so that no other could have served it. */
  #hasChosen = false;

  constructor(context: ScopeContext) {
    this.#context = context;
  }

  configure(rule: BreakerSettings | false, settings: ReplicaSettings): void {
    this.#rule = rule;
    this.#settings = settings;
    for (const replica of this.all) replica.configure(rule, settings.replicaModes?.[replica.origin]);
  }

  /** Those that stay keep their state, and those that join them start slowly. */
  set(origins: readonly string[], random: () => number): void {
    const known = [...this.all, ...this.#departed];
    const hasPeers = this.all.some(({ origin }) => origins.includes(origin));
    const join = (origin: string): Replica => {
      const replica = new Replica(origin, this.#context, () => this.all);
      // Processes that make few calls must not all begin with the same replica.
      replica.credit = random();
      if (hasPeers) replica.joinedAt = this.#context.clock.now();
      return replica;
    };
    this.all = origins.map((origin) => known.find((each) => each.origin === origin) ?? join(origin));
    this.#departed = known.filter((each) => !this.all.includes(each) && !each.scope.isClosed).slice(0, MAX_REPLICAS);
    this.configure(this.#rule, this.#settings);
  }

  /** The latency of the quickest replica that has one. */
  get quickestMs(): number | undefined {
    return quickestMs(this.all);
  }

  find(origin: string): Replica | undefined {
    return this.all.find((replica) => replica.origin === origin);
  }

  /** Whether `results` hold a failure at each replica that is in service, or has lately worked and is not forced out. */
  areCoveredBy(results: readonly Result[]): boolean {
    const failed = new Set(results.filter(({ isFailure }) => isFailure).map(({ place }) => place.origin));
    const now = this.#context.clock.now();
    const mayWork = ({ scope, succeededAt }: Replica): boolean =>
      (scope.isClosed && this.#hasChosen) ||
      (now - succeededAt < RECENT_MS && (scope.isClosed || !scope.breaker.status().isForced));
    return failed.size >= ENOUGH_REPLICAS || this.all.filter(mayWork).every(({ origin }) => failed.has(origin));
  }

  /** Undefined when all are forced out. `avoided` are those where such calls have failed, the oldest failure first. */
  choose(
    tried: readonly string[] | undefined,
    now: number,
    avoided: readonly (string | undefined)[] = [],
  ): Replica | undefined {
    this.#hasChosen = true;
    if (!this.all.some((replica) => replica.isWorking)) {
      for (const { scope } of this.all) if (!scope.isClosed) scope.breaker.close('no other replica works');
    }
    const candidates = tried ? this.#others(tried) : this.#firstChoices(avoided);
    const weights = (this.#settings.balance === 'failover' ? failoverWeights : spreadWeights)(candidates, now);
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    // Weighted round robin gives each its exact share, where chance would give it only on average.
    let chosen: Replica | undefined;
    for (const [index, replica] of candidates.entries()) {
      if (weights[index] === 0) continue;
      replica.credit += (weights[index] as number) / total;
      if (chosen === undefined || replica.credit > chosen.credit) chosen = replica;
    }
    if (chosen !== undefined) chosen.credit--;
    return chosen;
  }

  #firstChoices(avoided: readonly (string | undefined)[]): Replica[] {
    const ready = this.all.filter(({ scope, callsToSkip }) => callsToSkip === 0 && !scope.breaker.isRejecting());
    for (const replica of this.all) if (replica.callsToSkip > 0) replica.callsToSkip--;
    // Those that are not avoided come first, at -1.
    const best = Math.min(...ready.map(({ origin }) => avoided.indexOf(origin)));
    // Where all have failed, spreading already takes them in turn.
    if (best >= 0 && this.#settings.balance !== 'failover') return ready;
    return ready.filter(({ origin }) => avoided.indexOf(origin) === best);
  }

  /** For a retry or a hedge. A replica that is out is preferred to one that has just refused the connection. */
  #others(tried: readonly string[]): Replica[] {
    const inService = this.all.filter(({ scope }) => scope.isClosed);
    const choices = [
      inService.filter(({ origin }) => !tried.includes(origin)),
      inService.filter(({ isUnreachable }) => !isUnreachable),
      this.all.filter(({ origin, scope }) => !tried.includes(origin) && !scope.breaker.status().isForced),
    ];
    return choices.find((choice) => choice.length > 0) ?? inService;
  }

  hasUntried(tried: readonly string[]): boolean {
    return this.all.some(({ origin, scope }) => scope.isClosed && !tried.includes(origin));
  }
}

function quickestMs(replicas: readonly Replica[]): number | undefined {
  const least = Math.min(...replicas.map(({ latencyMs }) => latencyMs ?? Infinity));
  return least === Infinity ? undefined : least;
}

function slowStart({ joinedAt }: Replica, now: number): number {
  return Math.min(1, FIRST_SHARE + (now - joinedAt) / SLOW_START_MS);
}

/** Each is compared with the replicas that are serving. Beating them adds no weight, so failing fast attracts no calls. */
function spreadWeights(replicas: readonly Replica[], now: number): number[] {
  const serving = replicas.filter(({ isServing }) => isServing);
  const standard = serving.length > 0 ? serving : replicas;
  const evenMs = EVEN_LATENCY * ((quickestMs(standard) ?? Infinity) + 1);
  const leastRunning = Math.min(...standard.map(({ running }) => running.size));
  const weights = replicas.map((replica) => {
    const slowness = Math.max(1, ((replica.latencyMs ?? 0) + 1) / evenMs);
    const load = Math.max(1, (replica.running.size + 1) / (leastRunning + 1));
    return slowStart(replica, now) * ((replica.health + MIN_WEIGHT) / (slowness * load)) ** 2;
  });
  const least = MIN_WEIGHT * Math.max(...weights);
  return weights.map((weight) => Math.max(least, weight));
}

function failoverWeights(replicas: readonly Replica[], now: number): number[] {
  let left = 1;
  return replicas.map((replica, index) => {
    const share = replica.failuresInARow >= FAILURES_TO_COMPARE ? 0.5 : slowStart(replica, now);
    const weight = index === replicas.length - 1 ? left : left * share;
    left -= weight;
    return weight;
  });
}
