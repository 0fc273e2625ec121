import { CallError, type Clock, type Runtime } from '@muruna/core';
import { guardPath } from '../settings/paths.ts';

/** A shorter call explains no wait, and costs nothing here. */
const MIN_WAIT_MS = 50;

interface Wait {
  readonly cause: string;
  readonly ms: number;
}

/** Remembers which dependency or unguarded host failed each request, or kept it waiting. */
export class Callees {
  readonly #runtime: Runtime;
  readonly #clock: Clock;
  readonly #failures = new WeakMap<object, string>();
  readonly #waits = new WeakMap<object, Wait>();
  #open = { at: -Infinity, waits: new Map<object | undefined, Wait>() };

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#clock = runtime.clock;
    runtime.events.on('call', ({ dependency, request, result, error, servedFrom, durationMs }) => {
      const hasFailed = servedFrom === undefined && (result === 'failure' || error instanceof CallError);
      if (request && (hasFailed || durationMs >= MIN_WAIT_MS))
        this.#note(request, guardPath(dependency), hasFailed, durationMs);
    });
    runtime.events.on('watchedCall', ({ host, request, result, durationMs }) => {
      if (result === 'failure' || durationMs >= MIN_WAIT_MS)
        this.#note(request, `hosts.${host}`, result !== 'success', durationMs);
    });
  }

  causeOfFailure(request: object): string {
    return this.#failures.get(request) ?? '';
  }

  /** What took at least half of the wait, in calls that have ended or are still open. */
  causeOfWait(request: object, waitedMs: number): string {
    const ended = this.#waits.get(request);
    const wait = ended && ended.ms >= waitedMs / 2 ? ended : sum(ended, this.#openWaits().get(request));
    return wait && wait.ms >= waitedMs / 2 ? wait.cause : '';
  }

  #note(request: object, cause: string, hasFailed: boolean, ms: number): void {
    // The first, since a policy around a client fails after it.
    if (hasFailed && !this.#failures.has(request)) this.#failures.set(request, cause);
    this.#waits.set(request, sum(this.#waits.get(request), { cause, ms }) as Wait);
  }

  /** Each request's oldest open call. It is kept for a moment, since many requests hang at once. */
  #openWaits(): Map<object | undefined, Wait> {
    const now = this.#clock.now();
    if (now - this.#open.at < MIN_WAIT_MS) return this.#open.waits;
    const { guards, watchedCalls } = this.#runtime;
    const open = [
      ...guards
        .of('client', 'policy')
        .flatMap((guard) => guard.calls.items.map((call) => ({ call, cause: guardPath(guard) }))),
      ...watchedCalls.items.map((call) => ({ call, cause: `hosts.${call.host}` })),
    ].sort((a, b) => b.call.startedAt - a.call.startedAt);
    const waits = new Map(open.map(({ call, cause }) => [call.request, { cause, ms: now - call.startedAt }]));
    this.#open = { at: now, waits };
    return waits;
  }
}

/** Waits for the same dependency add up. For two dependencies, the longer wait is kept. */
function sum(a: Wait | undefined, b: Wait | undefined): Wait | undefined {
  if (a === undefined || b === undefined) return a ?? b;
  if (a.cause === b.cause) return { cause: a.cause, ms: a.ms + b.ms };
  return a.ms >= b.ms ? a : b;
}
