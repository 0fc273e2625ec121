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
  readonly #controller: Dispatcher.DispatchController;
  readonly #runtime: Runtime;
  readonly #idleTimeoutMs: number;
  readonly #deadlineMs: number;
  readonly #client: string;
  readonly #openedAt: number;
  #movedAt = 0;
  #resolveEnd!: (error: CallError | undefined) => void;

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
    this.#client = attempt.record.dependency.name;
    this.#openedAt = this.#runtime.clock.now();
    // The reader sees the error when it reads; until then it must not be an uncaught one.
    this.on('error', () => undefined);
    this.#watch();
  }

  receive(chunk: Buffer): void {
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
    const limitAt = this.#limitAt();
    if (limitAt > now) this.#runtime.alarms.set(this, limitAt);
    else if (!this.#controller.paused && now >= this.#movedAt + this.#idleTimeoutMs) this.#failForSilence();
    else this.destroy(new TimeoutError(this.#client, 'call', now - this.#openedAt));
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
    this.#runtime.alarms.set(this, this.#limitAt());
  }

  #limitAt(): number {
    const stalledAt = this.#movedAt + (this.#controller.paused ? MAX_READER_PAUSE_MS : this.#idleTimeoutMs);
    const isUnread = !this.readableDidRead && this.readableLength > 0;
    return isUnread ? Math.min(stalledAt, this.#openedAt + this.#deadlineMs) : stalledAt;
  }
}
