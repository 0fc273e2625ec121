import { Readable } from 'node:stream';
import {
  type Alarm,
  type AttemptContext,
  type CallError,
  NOT_SET,
  type Runtime,
  type StreamEnd,
  TimeoutError,
  UpstreamUnreachableError,
} from '@muruna/core';
import type { Dispatcher } from 'undici';

/** A reader that has begun may pause this long, for instance behind a slow download. */
const MAX_READER_PAUSE_MS = 300_000;

/** Once the reader has paused this long, the attempt ends as a success and frees its bulkhead slot. */
const READER_BEHIND_MS = 10_000;

/**
 * A reply's body as it arrives. It fails when the upstream is silent for `idleTimeoutMs`, and gives its connection back
 * when nobody has started reading within `deadlineMs`.
 */
export class ReplyStream extends Readable implements Alarm {
  dueAt = 0;
  alarmIndex = NOT_SET;
  /** The last byte has arrived, read or not. */
  isComplete = false;
  readonly end: StreamEnd;
  /**
   * As `end`, or sooner if the reader falls behind. `pipe()` leaves its source open after a disconnect, so callers could
   * otherwise fill the bulkhead, or open a breaker by stalling until the upstream gives up on them.
   */
  readonly attemptEnd: StreamEnd;
  readonly #controller: Dispatcher.DispatchController;
  readonly #runtime: Runtime;
  readonly #idleTimeoutMs: number;
  readonly #deadlineMs: number;
  readonly #client: string;
  readonly #openedAt: number;
  #movedAt = 0;
  /** Since when the reader has taken none of the bytes that wait for it. */
  #unreadSince = 0;
  #resolveEnd!: (error: CallError | undefined) => void;
  #endAttemptEarly: (() => void) | undefined;

  constructor(
    controller: Dispatcher.DispatchController,
    attempt: AttemptContext,
    runtime: Runtime,
    idleTimeoutMs: number,
  ) {
    super({ highWaterMark: 64 * 1024 });
    this.#controller = controller;
    this.#runtime = runtime;
    this.#idleTimeoutMs = idleTimeoutMs;
    this.#deadlineMs = attempt.call.settings.deadlineMs;
    this.end = new Promise((resolve) => {
      this.#resolveEnd = resolve;
    });
    this.attemptEnd = new Promise((resolve) => {
      this.#endAttemptEarly = () => {
        this.#endAttemptEarly = undefined;
        resolve(undefined);
      };
      void this.end.then(resolve);
    });
    this.#client = attempt.record.dependency.name;
    this.#openedAt = this.#runtime.clock.now();
    // The reader sees the error when it reads; until then it must not be an uncaught one.
    this.on('error', () => undefined);
    this.#watch();
  }

  receive(chunk: Buffer): void {
    if (this.readableLength === 0) this.#unreadSince = this.#runtime.clock.now();
    if (!this.push(chunk)) this.#controller.pause();
    this.#watch();
  }

  complete(): void {
    this.isComplete = true;
    this.#runtime.alarms.clear(this);
    this.push(null);
    this.#resolveEnd(undefined);
  }

  /** The exchange has failed, which is the upstream's doing only if the connection broke. */
  fail(error: Error): void {
    if (error instanceof UpstreamUnreachableError) this.#resolveEnd(error);
    this.destroy(error);
  }

  onDue(): void {
    const now = this.#runtime.clock.now();
    if (now >= this.#behindAt) this.#endAttemptEarly?.();
    if (now >= this.#silentAt) this.#failForSilence();
    else if (now >= this.#droppedAt) this.destroy(new TimeoutError(this.#client, 'call', now - this.#openedAt));
    else this.#setAlarm();
  }

  override read(size?: number): unknown {
    // Node.js calls `read(0)` by itself, to fill the buffer.
    if (size !== 0) this.#unreadSince = this.#runtime.clock.now();
    return super.read(size);
  }

  override _read(): void {
    if (!this.#controller.paused) return;
    this.#controller.resume();
    this.#watch();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#runtime.alarms.clear(this);
    this.#resolveEnd(undefined);
    if (!this.isComplete) this.#controller.abort(error ?? new Error('The reader stopped'));
    done(error);
  }

  #failForSilence(): void {
    const error = new TimeoutError(this.#client, 'attempt', this.#idleTimeoutMs);
    error.message = `The stream from ${this.#client} was silent for ${this.#idleTimeoutMs} ms (idleTimeoutMs)`;
    this.#resolveEnd(error);
    this.destroy(error);
  }

  #watch(): void {
    if (this.isComplete || this.destroyed) return;
    this.#movedAt = this.#runtime.clock.now();
    this.#setAlarm();
  }

  #setAlarm(): void {
    this.#runtime.alarms.set(this, Math.min(this.#silentAt, this.#behindAt, this.#droppedAt));
  }

  get #isWaitingForReader(): boolean {
    return this.readableLength > 0 || this.#controller.paused;
  }

  get #silentAt(): number {
    return this.#controller.paused ? Infinity : this.#movedAt + this.#idleTimeoutMs;
  }

  get #behindAt(): number {
    return this.#isWaitingForReader && this.#endAttemptEarly ? this.#unreadSince + READER_BEHIND_MS : Infinity;
  }

  get #droppedAt(): number {
    if (!this.#isWaitingForReader) return Infinity;
    const unstartedAt = this.readableDidRead ? Infinity : this.#openedAt + this.#deadlineMs;
    return Math.min(this.#unreadSince + MAX_READER_PAUSE_MS, unstartedAt);
  }
}
