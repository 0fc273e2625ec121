import type { BreakerSettings } from '@muruna/core';
import type { Wait } from './wait-for.ts';

/** How long one kind of work waits for Redis, and when it stops asking. */
export interface LaneRules {
  readonly breaker: BreakerSettings;
  /** Calls wait through failed attempts to connect, and one that lost its connection is sent again: it must be safe twice. */
  readonly outlastsLoss: boolean;
  /** A wait starts again while bytes are arriving. */
  readonly followsProgress: boolean;
  connectWait(roundTripMs: number): Wait;
  replyWait(roundTripMs: number, bytesInFlight: number): Wait;
}

const RECOVERY = { openMs: 200, probes: 2 };

/** Chosen so that a nearby Redis that freezes delays a response by less than 100 ms. */
const MIN_LIMIT_WAIT_MS = 85;
const MAX_LIMIT_WAIT_MS = 500;

/** A limit can be decided without Redis, so it fails fast. */
export const LIMITS: LaneRules = {
  breaker: { failures: 2, windowMs: 2000, ...RECOVERY },
  outlastsLoss: false,
  followsProgress: false,
  // Connecting takes several round trips, and each needs a turn of an event loop that may be busy starting up.
  connectWait: (roundTripMs) => ({ totalMs: Math.min(MAX_LIMIT_WAIT_MS, Math.max(70, 5 * roundTripMs)), stepMs: 7 }),
  replyWait(roundTripMs): Wait {
    const totalMs = Math.min(MAX_LIMIT_WAIT_MS, Math.max(MIN_LIMIT_WAIT_MS, 2 * roundTripMs + 40));
    return { totalMs, stepMs: totalMs - 20 };
  },
};

/** The progress of an upload cannot be seen, so it is given the time that it takes at 1 Mbit/s. */
const SLOWEST_BYTES_PER_MS = 125;
const MAX_UPLOAD_MS = 60_000;
const STEP_MS = 250;

function afterSilenceOf(silenceMs: number, outlastsLoss: boolean): LaneRules {
  return {
    breaker: { consecutiveFailures: 2, ...RECOVERY },
    connectWait: () => ({ totalMs: silenceMs, stepMs: STEP_MS }),
    outlastsLoss,
    followsProgress: true,
    replyWait: (_roundTripMs, bytesInFlight) => ({
      totalMs: silenceMs + Math.min(MAX_UPLOAD_MS, Math.floor(bytesInFlight / SLOWEST_BYTES_PER_MS)),
      stepMs: STEP_MS,
    }),
  };
}

/** Without Redis a keyed request is refused, so it would rather wait. */
export const IDEMPOTENCY: LaneRules = afterSilenceOf(5000, true);

export const CONTROL: LaneRules = afterSilenceOf(2000, false);
