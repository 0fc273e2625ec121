import type { Outcome } from '../records.ts';
import type { BreakerMode, BreakerSettings } from '../settings.ts';
import type { Clock } from '../time/clock.ts';
import { BreakerHistory } from './breaker-history.ts';

export type BreakerState = 'closed' | 'open' | 'half-open';

export interface BreakerStatus {
  readonly state: BreakerState;
  readonly isForced: boolean;
  /** Milliseconds since 1970. */
  readonly since: number;
  readonly reason: string;
}

export interface BreakerChange {
  readonly from: BreakerState;
  readonly to: BreakerState;
  readonly isForced: boolean;
  readonly reason: string;
}

/** Permission for one call. It is void once the state has changed, so a late result cannot affect the new state. */
export interface Permit {
  readonly breaker: Breaker;
}

const UNKNOWN_WAIT_MS = 1000;

/** `acquire` before a call and `record` after it. The state follows from the time; there is no timer. */
export class Breaker {
  readonly #clock: Clock;
  readonly #onChange: (change: BreakerChange) => void;
  readonly #mayOpen: (rule: BreakerSettings, isFailure: boolean) => boolean;
  readonly #history = new BreakerHistory();
  #settings: BreakerSettings | false = false;
  #mode: BreakerMode = 'auto';
  #status: BreakerStatus;
  /** Replaced at each change of state. */
  #permit: Permit = { breaker: this };
  #openedAt = -Infinity;
  #probesStarted = 0;
  #probesPassed = 0;

  /** `mayOpen` is asked after each result that leaves the rule met. */
  constructor(
    settings: BreakerSettings | false,
    clock: Clock,
    onChange: (change: BreakerChange) => void,
    mayOpen: (rule: BreakerSettings, isFailure: boolean) => boolean = () => true,
  ) {
    this.#mayOpen = mayOpen;
    this.#clock = clock;
    this.#onChange = onChange;
    this.#status = { state: 'closed', isForced: false, since: clock.epochMs(), reason: 'started' };
    this.configure(settings, 'auto');
  }

  configure(settings: BreakerSettings | false, mode: BreakerMode): void {
    const previousMode = this.#mode;
    this.#settings = settings;
    this.#mode = mode;
    if (settings) this.#history.configure(settings);

    if (mode !== 'auto') {
      if (mode === previousMode) return;
      if (mode === 'closed') this.#openedAt = -Infinity;
      this.#enter(mode, `forced ${mode}`);
    } else if (previousMode !== 'auto') {
      // A breaker that had tripped before it was forced open must still pass its probes.
      if (settings && this.#openedAt > -Infinity) this.#enter('open', 'no longer forced, but not yet proved healthy');
      else this.#close('no longer forced');
    } else if (!settings && this.#status.state !== 'closed') {
      this.#close('switched off');
    }
  }

  status(): BreakerStatus {
    if (this.#status.state === 'open' && this.#mode === 'auto' && this.#openForMs() <= 0) {
      this.#enter('half-open', 'the open period ended');
    }
    return this.#status;
  }

  /** Whether `acquire` would refuse now. */
  isRejecting(): boolean {
    const { state } = this.status();
    return state === 'open' || (state === 'half-open' && this.#probesStarted >= this.#probes());
  }

  /** When a rejected caller might try again. */
  retryAfterMs(): number {
    if (this.#mode === 'open') return this.#settings ? this.#settings.openMs : UNKNOWN_WAIT_MS;
    return this.#status.state === 'open' ? this.#openForMs() : UNKNOWN_WAIT_MS;
  }

  /** Every permit must come back through `record` or `release`. */
  acquire(): Permit | undefined {
    if (this.#status.state === 'closed') return this.#permit;
    if (this.isRejecting()) return undefined;
    this.#probesStarted++;
    return this.#permit;
  }

  /** Returns a permit whose call said nothing about the dependency. */
  release(permit: Permit): void {
    if (permit === this.#permit && this.#status.state === 'half-open') this.#probesStarted--;
  }

  record(permit: Permit, outcome: Outcome, durationMs: number, now: number): void {
    const settings = this.#settings;
    if (!settings || permit !== this.#permit) return;
    if (outcome === 'neutral') {
      this.release(permit);
      return;
    }
    const isFailure = this.isFailure(outcome, durationMs);
    if (this.#status.state === 'half-open') {
      if (isFailure) this.#open(outcome === 'failure' ? 'a probe failed' : 'a probe was slow', now);
      else if (++this.#probesPassed >= settings.probes) this.#close('its probes succeeded');
      return;
    }
    this.#history.record(isFailure, now, settings);
    const reason = this.#mode === 'auto' ? this.#history.tripReason(settings) : undefined;
    if (reason !== undefined && this.#mayOpen(settings, isFailure)) this.#open(reason, now);
  }

  isCurrent(permit: Permit): boolean {
    return permit === this.#permit;
  }

  isFailure(outcome: Outcome, durationMs: number): boolean {
    const slowCallMs = this.#settings ? this.#settings.slowCallMs : undefined;
    return outcome === 'failure' || (outcome === 'success' && durationMs > (slowCallMs ?? Infinity));
  }

  /** Closes it without probes, unless it is forced. */
  close(reason: string): void {
    if (this.#mode === 'auto') this.#close(reason);
  }

  /** Never below what has passed, plus one: lowering `probes` mid-way must not leave nothing to close the breaker. */
  #probes(): number {
    return Math.max(this.#settings ? this.#settings.probes : 1, this.#probesPassed + 1);
  }

  #openForMs(): number {
    return this.#settings ? this.#openedAt + this.#settings.openMs - this.#clock.now() : 0;
  }

  #open(reason: string, now: number): void {
    this.#openedAt = now;
    this.#history.clear();
    this.#enter('open', reason);
  }

  #close(reason: string): void {
    this.#openedAt = -Infinity;
    this.#enter('closed', reason);
  }

  #enter(state: BreakerState, reason: string): void {
    const from = this.#status.state;
    const isForced = this.#mode !== 'auto';
    this.#permit = { breaker: this };
    this.#probesStarted = 0;
    this.#probesPassed = 0;
    this.#status = { state, isForced, since: this.#clock.epochMs(), reason };
    if (from !== state) this.#onChange({ from, to: state, isForced, reason });
  }
}
