import type { CallError } from '../errors.ts';
import type { AttemptRecord } from '../records.ts';
import type { PolicySettings } from '../settings.ts';

/** Resolves when a stream ends: with an error if the dependency broke it off, and never with one of the reader's. */
export type StreamEnd = Promise<CallError | undefined>;

/** All that an operation sees of one attempt. */
export class AttemptContext {
  /** An HTTP operation fills in `http`. */
  readonly record: AttemptRecord;
  /** The call's settings, and how many attempts it has started so far. */
  readonly call: {
    readonly settings: PolicySettings;
    readonly attempts: number;
    readonly startedAt: number;
    readonly deadlineAt: number;
    readonly mayHaveApplied: boolean;
  };
  /** How long the call will wait for this attempt. */
  allowedMs = 0;
  /** Set by work that may have to wait for a connection. While it does, only the call's deadline applies. */
  queued: { readonly isWaiting: boolean } | undefined;
  /** Stops the work without the cost of an `AbortSignal`. */
  onAbort: ((reason: Error) => void) | undefined;
  abortReason: Error | undefined;
  /** Set by work whose value is a stream that is still arriving. The attempt then lasts as long as the stream. */
  streamEnd: StreamEnd | undefined;
  readonly #timer: { excuse(waitedMs: number): void };
  #controller: AbortController | undefined;

  constructor(record: AttemptRecord, call: AttemptContext['call'], timer: { excuse(waitedMs: number): void }) {
    this.#timer = timer;
    this.record = record;
    this.call = call;
  }

  /** Made on first use, because a signal costs more than all the rest of a call. */
  get signal(): AbortSignal {
    if (this.#controller === undefined) {
      this.#controller = new AbortController();
      if (this.abortReason) this.#controller.abort(this.abortReason);
    }
    return this.#controller.signal;
  }

  /** Leaves a wait for a connection, which is now over, out of the attempt's timeout and duration. */
  excuse(waitedMs: number): void {
    this.#timer.excuse(waitedMs);
  }

  abort(reason: Error): void {
    this.abortReason = reason;
    this.onAbort?.(reason);
    this.#controller?.abort(reason);
  }
}
