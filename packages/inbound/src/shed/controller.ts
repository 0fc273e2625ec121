/** With no proof of a queue in this time, concurrency may grow again. */
export const HOLD_MS = 300;

/** Random arrivals bunch, so a hold leaves at least this many places. */
const MIN_HELD = 8;

/** Latency that has been high for this long, with no proof of a queue, is the new normal. */
export const WATCH_MS = 5000;

/** The limit is lifted when no request has waited for it for this long. */
export const IDLE_MS = 1000;

/** A limit that has fallen by this factor, with latency over target all the while, is doing no good. */
const FUTILE_CUT = 3;

/** Controls how many requests to the delayed routes may be in the handlers at once. */
export type State =
  /** No route is delayed. */
  | { readonly name: 'open' }
  /** A route is delayed. A spike would fill its queue while the proof comes in, so concurrency stays level. */
  | { readonly name: 'holding'; readonly limit: number; readonly since: number }
  /** Still delayed, but with no proof of a queue, as when a dependency turns slow. There is no limit. */
  | { readonly name: 'watching'; readonly since: number }
  /** `cutFrom` is the highest fit since latency was last on target. */
  | { readonly name: 'limiting'; readonly limit: number; readonly cutFrom: number };

/** The requests that finished in about one latency. */
export interface Round {
  /** By Little's law, the concurrency at which they would have met their target latency. */
  readonly fit: number;
  /** The places that were meanwhile taken by requests that turned out to be no load. */
  readonly unused: number;
  readonly isOverTarget: boolean;
}

/** What is known of the delayed routes at one moment. */
export interface Reading {
  readonly now: number;
  readonly inFlight: number;
  /** Whether any of them still takes longer than its baseline allows. */
  readonly isDelayed: boolean;
  /** Whether their latency rises with concurrency. */
  readonly showsQueue: boolean;
  /** When a request last had to wait for the limit. */
  readonly limitMetAt: number;
  /** Present when a round has just ended. */
  readonly round: Round | undefined;
  /** Present when a route has just been split off from routes that have this limit. */
  readonly inheritedLimit: number | undefined;
}

export interface Step {
  readonly state: State;
  /** Present when the state's name changes. */
  readonly reason?: string;
  /** The routes' present latency becomes their baseline. */
  readonly resetsBaselines?: boolean;
}

export const OPEN: State = { name: 'open' };

export function limitOf(state: State): number {
  return 'limit' in state ? Math.ceil(state.limit) : Infinity;
}

export function step(state: State, reading: Reading): Step {
  if (state.name === 'limiting') return stepLimit(state, reading);
  const { now, isDelayed, showsQueue, inheritedLimit } = reading;
  if (inheritedLimit !== undefined) {
    const reason = 'a route does not share the saturated resource, and gets a limit of its own';
    return { state: { name: 'limiting', limit: inheritedLimit, cutFrom: 0 }, reason };
  }
  const limit = Math.max(MIN_HELD, reading.inFlight);
  if (!isDelayed) return state.name === 'open' ? { state } : { state: OPEN, reason: 'none of its routes is delayed' };
  if (state.name === 'open') return { state: { name: 'holding', limit, since: now }, reason: 'latency has risen' };
  if (showsQueue)
    return { state: { name: 'limiting', limit: limit / 2, cutFrom: 0 }, reason: 'latency rises with concurrency' };
  if (state.name === 'holding' && now - state.since >= HOLD_MS) {
    return { state: { name: 'watching', since: now }, reason: 'latency does not follow concurrency' };
  }
  if (state.name === 'watching' && now - state.since >= WATCH_MS) return acceptLatency('higher latency has lasted');
  return { state };
}

function stepLimit(state: State & { name: 'limiting' }, { now, limitMetAt, round }: Reading): Step {
  if (now - limitMetAt >= IDLE_MS) return { state: OPEN, reason: 'requests no longer wait for the limit' };
  if (round === undefined) return { state };
  const { fit, unused, isOverTarget } = round;
  if (fit === 0) return { state: OPEN, reason: 'replies have stopped, so this is no queue' };
  if (!isOverTarget) return { state: { name: 'limiting', limit: Math.max(state.limit, fit + unused), cutFrom: 0 } };
  // Behind a queue, a lower limit loses no throughput, so the fit stays level. Without one it falls in every round.
  if (fit < Math.max(1, state.cutFrom / FUTILE_CUT)) return acceptLatency('a lower limit made nothing quicker');
  return { state: { name: 'limiting', limit: fit + unused, cutFrom: Math.max(state.cutFrom, fit) } };
}

function acceptLatency(reason: string): Step {
  return { state: OPEN, reason: `${reason}, so the present latency is taken as normal`, resetsBaselines: true };
}
