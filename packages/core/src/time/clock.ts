import { performance } from 'node:perf_hooks';
import { clearTimeout, setTimeout } from './real-timers.ts';

export interface Timer {
  cancel(): void;
  /** Whether the timer keeps the process alive. A new timer does. */
  keepAlive(isKept: boolean): void;
}

export interface Clock {
  /** Milliseconds that never go backwards. Only differences mean anything. */
  now(): number;
  /** Milliseconds since 1970, for times that people read or that leave the process. */
  epochMs(): number;
  /** May fire early; `Alarms` is the exact way to wait. */
  setTimer(callback: () => void, delayMs: number): Timer;
}

/** Node.js fires a longer timeout at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => performance.now(),
  epochMs: () => Date.now(),
  setTimer(callback: () => void, delayMs: number): Timer {
    const timeout = setTimeout(callback, Math.min(Math.ceil(delayMs), MAX_TIMEOUT_MS));
    return {
      cancel: () => clearTimeout(timeout),
      keepAlive: (isKept) => void (isKept ? timeout.ref() : timeout.unref()),
    };
  },
};
