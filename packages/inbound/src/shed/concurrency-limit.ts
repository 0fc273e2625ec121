import type { ShedState, ShedStateChange } from '@muruna/core';
import type { Shape } from './path-shapes.ts';
import { QueueEvidence, type Sample } from './queue-evidence.ts';
import { Rounds } from './rounds.ts';
import type { RouteLatency } from './route-latency.ts';
import { Trial } from './trial.ts';

/** With no sign of a queue in this time, concurrency may grow again. */
const HOLD_MS = 300;

/** Requests arrive in bunches, so the `holding` state allows at least this concurrency. */
const MIN_HELD = 8;

/** Latency that has been high for this long, with no sign of a queue, is the new normal. */
const WATCH_MS = 5000;

/** The limit is lifted when no request has waited for it for this long. */
const IDLE_MS = 1000;

/** A limit that has fallen by this factor, with latency over target all the while, is doing no good. */
const FUTILE_CUT = 3;

/** The limit for one saturated resource. docs/architecture.md describes its states. */
export class ConcurrencyLimit {
  inFlight = 0;
  state: ShedState = 'open';
  /** Only while testing. */
  trial: Trial | undefined;
  /** The routes that it applies to, each with the latencies that were delayed. */
  readonly routes = new Map<Shape, Set<RouteLatency>>();
  readonly #onChange: (change: ShedStateChange) => void;
  #limit = Infinity;
  #since = 0;
  /** When requests last had to wait, and how many. */
  #metAt = 0;
  #waiting = 0;
  /** The pace of replies in the state before this one. */
  #paceBefore = 0;
  /** A trial has helped, and the last round was still delayed. */
  #mayRefuse = false;
  #evidence = new QueueEvidence();
  #rounds = new Rounds(0);
  /** The highest `Round.fit` since latency was last on target. */
  #cutFrom = 0;

  constructor(onChange: (change: ShedStateChange) => void) {
    this.#onChange = onChange;
  }

  get latencies(): RouteLatency[] {
    return [...this.routes.values()].flatMap((ofRoute) => [...ofRoute]);
  }

  get showsQueue(): boolean {
    return this.#evidence.showsQueue;
  }

  get value(): number {
    return Math.ceil(this.trial?.limit ?? this.#limit);
  }

  /** Whether it is full with no evidence that refusing helps. Its requests then wait, and are not refused. */
  get onlyDelays(): boolean {
    return this.inFlight >= this.value && !this.#mayRefuse;
  }

  /** Records a wait when it returns false, so call it only for a request that will then wait. */
  hasRoom(now: number, waiting: number): boolean {
    if (this.inFlight < this.value) return true;
    this.#metAt = now;
    this.#waiting = waiting;
    return false;
  }

  record(route: RouteLatency, sample: Sample): void {
    this.#rounds.add(sample.latencyMs, route);
    this.#evidence.add(route, sample);
  }

  recordUnused(ms: number): void {
    this.#rounds.addUnused(ms);
  }

  /** For a route that is split off from others that have this limit. */
  inherit(limit: number, now: number): void {
    this.#enter('limiting', limit, now, 'a route does not share the saturated resource, and gets a limit of its own');
  }

  update(now: number): void {
    const { state, trial } = this;
    const level = Math.max(MIN_HELD, this.inFlight);
    // While many requests wait, latency may be normal only because concurrency is being held.
    const isHoldingMany = state === 'holding' && this.#waiting >= this.#limit;
    if (state === 'limiting' || state === 'testing') {
      if (now - this.#metAt >= IDLE_MS) this.#enter('open', Infinity, now, 'requests no longer wait for the limit');
      else if (trial === undefined) this.#adapt(now);
      else this.#judge(trial, now);
    } else if (!isHoldingMany && this.latencies.every(({ isNormal }) => isNormal)) {
      if (state !== 'open') this.#enter('open', Infinity, now, 'none of its routes is delayed');
    } else if (state === 'open') this.#enter('holding', level, now, 'latency has risen');
    else if (this.showsQueue) this.#enter('testing', level, now, 'latency rises with concurrency');
    else if (state === 'holding' && now - this.#since >= HOLD_MS) {
      // Constant concurrency cannot show a queue. Where many wait and replies are quick, a trial costs little.
      const isWorthTesting = Math.min(this.#waiting, (this.#rounds.pace(now, 1) * HOLD_MS) / 2) >= this.#limit;
      if (isWorthTesting) this.#enter('testing', this.#limit, now, 'requests wait, and latency is still high');
      else this.#enter('watching', Infinity, now, 'latency does not follow concurrency');
    } else if (now - this.#since >= WATCH_MS) {
      this.#acceptLatency();
      this.#enter('open', Infinity, now, 'higher latency has lasted, so it is taken as normal');
    }
  }

  #judge(trial: Trial, now: number): void {
    const isFutile = now - this.#since >= IDLE_MS && this.#rounds.pace(now, 1) < this.#paceBefore / FUTILE_CUT;
    if (trial.hasEnded && trial.hasHelped)
      this.#enter('limiting', trial.limit, now, 'less concurrency gave lower latency');
    else if (trial.hasEnded || isFutile) this.#enter('watching', Infinity, now, 'less concurrency did not help');
    // A busy route has joined, with the requests that it had running.
    else if (this.inFlight > 2 * trial.concurrency) this.trial = new Trial(this.inFlight);
  }

  #adapt(now: number): void {
    const round = this.#rounds.end(now);
    if (round === undefined) return;
    const { fit, unused, isOverTarget } = round;
    this.#mayRefuse = round.isDelayed;
    if (fit === 0) this.#enter('open', Infinity, now, 'replies have stopped, so this is no queue');
    else if (!isOverTarget) {
      // With no queue behind it, the limit only keeps requests waiting.
      this.#limit = Math.max(this.#limit, round.isDelayed ? 0 : 2 * this.inFlight, fit + unused);
      this.#cutFrom = 0;
    } else if (fit < Math.max(1, this.#cutFrom / FUTILE_CUT)) {
      // Behind a queue, a lower limit loses no throughput, so the fit stays level. The work itself has become slower.
      this.#acceptLatency();
      this.#mayRefuse = false;
      this.#limit = Math.max(MIN_HELD, this.#cutFrom);
      this.#cutFrom = 0;
    } else {
      this.#limit = fit + unused;
      this.#cutFrom = Math.max(this.#cutFrom, fit);
    }
  }

  #acceptLatency(): void {
    for (const latency of this.latencies) latency.resetBaseline();
  }

  #enter(to: ShedState, limit: number, now: number, reason: string): void {
    const from = this.state;
    this.state = to;
    this.#limit = limit;
    this.#since = this.#metAt = now;
    this.#cutFrom = this.#waiting = 0;
    this.#mayRefuse = false;
    this.#paceBefore = this.#rounds.pace(now, HOLD_MS);
    this.trial = to === 'testing' ? new Trial(limit) : undefined;
    this.#rounds = new Rounds(now);
    if (to === 'open' || from === 'testing') this.#evidence = new QueueEvidence();
    if (to === 'open') this.routes.clear();
    this.#onChange({ from, to, reason });
  }
}
