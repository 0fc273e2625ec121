import { writeSync } from 'node:fs';
import { setTimeout } from 'node:timers';
import { type Logger, pino } from 'pino';
import { readable } from './readable.ts';

const MAX_HELD_BYTES = 4 * 1024 * 1024;
const RETRY_MS = 10;
/** A burst can be too fast for a healthy reader, so the reader gets this long to catch up before the first line is dropped. */
const CATCH_UP_MS = 250;
/** A flush or an exit waits this long in all, and not for a reader that has taken nothing for `SILENCE_MS`. */
const FLUSH_MS = 2000;
const SILENCE_MS = 1000;

const NEVER_SIGNALLED = new Int32Array(new SharedArrayBuffer(4));

/** Real time, even under a test's fake timers. */
function now(): number {
  return process.uptime() * 1000;
}

/**
 * Writes each line at once, so that a killed process loses none, and holds only what a full pipe refuses.
 * pino's own destination and `process.stdout` both hold any amount, and keep the process alive until it is read.
 */
export class StandardOutput {
  dropped = 0;
  /** A container may be given a terminal in production, where a collector still expects JSON. */
  readonly isForPerson: boolean = process.stdout.isTTY === true && process.env.NODE_ENV !== 'production';
  readonly logger: Logger = pino(this.isForPerson ? { hooks: { streamWrite: readable } } : {}, this);
  // Opening `process.stdout` also makes a pipe refuse a write, where it would have blocked. A worker's has no `fd`.
  readonly #fd: number = process.stdout.fd ?? 1;
  /** Oldest first. A buffer is the rest of a line that was written in part. */
  readonly #held: (string | Buffer)[] = [];
  #heldBytes = 0;
  #reported = 0;
  #waitingSince = 0;
  #isBehind = false;
  #isRetrying = false;
  #exitBy: number | undefined;

  constructor() {
    process.on('exit', () => {
      this.#exitBy = now() + FLUSH_MS;
      this.#blockUntil(this.#exitBy);
    });
  }

  write(line: string): void {
    const bytes = Buffer.byteLength(line);
    const wasEmpty = this.#held.length === 0;
    this.#held.push(line);
    this.#heldBytes += bytes;
    if (!this.#isBehind) this.#writeHeld();
    if (this.#held.length === 0) return;
    if (wasEmpty) this.#waitingSince = now();
    if (this.#exitBy !== undefined) this.#blockUntil(this.#exitBy);
    if (this.#heldBytes > MAX_HELD_BYTES) this.#makeRoom();
    this.#retryLater();
  }

  flush(done: () => void, until: number = now() + FLUSH_MS): void {
    this.#writeHeld();
    if (this.#isWorthWaiting(until)) setTimeout(() => this.flush(done, until), RETRY_MS);
    else done();
  }

  #makeRoom(): void {
    if (!this.#isBehind) this.#blockUntil(now() + CATCH_UP_MS);
    this.#isBehind = this.#held.length > 0;
    if (this.#heldBytes <= MAX_HELD_BYTES) return;
    const newest = this.#held.pop() as string | Buffer;
    this.#heldBytes -= Buffer.byteLength(newest);
    this.dropped++;
    if (typeof newest === 'string') return;
    this.#held.push('\n');
    this.#heldBytes++;
  }

  #writeHeld(): void {
    let hasWritten = false;
    for (let line = this.#held[0]; line !== undefined; line = this.#held[0]) {
      const bytes = Buffer.byteLength(line);
      let taken = bytes;
      try {
        taken = writeSync(this.#fd, line as string);
        hasWritten = true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return;
        // The pipe is closed, or the disk is full.
        this.dropped++;
        hasWritten = false;
      }
      this.#heldBytes -= taken;
      if (taken === bytes) this.#held.shift();
      else this.#held[0] = (typeof line === 'string' ? Buffer.from(line) : line).subarray(taken);
      if (this.#held.length > 0) this.#waitingSince = now();
    }
    this.#isBehind = false;
    if (hasWritten && this.dropped > this.#reported) this.#reportDropped();
  }

  #reportDropped(): void {
    const dropped = this.dropped - this.#reported;
    this.#reported = this.dropped;
    this.logger.warn({ dropped }, 'log lines were dropped while standard output was blocked');
  }

  #retryLater(): void {
    if (this.#isRetrying || this.#held.length === 0) return;
    this.#isRetrying = true;
    setTimeout(() => {
      this.#isRetrying = false;
      this.#writeHeld();
      this.#retryLater();
    }, RETRY_MS).unref();
  }

  #blockUntil(until: number): void {
    for (this.#writeHeld(); this.#isWorthWaiting(until); this.#writeHeld()) Atomics.wait(NEVER_SIGNALLED, 0, 0, 0.2);
  }

  #isWorthWaiting(until: number): boolean {
    return this.#held.length > 0 && now() < Math.min(until, this.#waitingSince + SILENCE_MS);
  }
}

/** One for the process, so that its instances share the cap and never split each other's lines. */
let output: StandardOutput | undefined;

export function standardOutputLogger(): Logger {
  // A test or a process manager that has replaced `write` expects the lines there, which is where pino sends them.
  if (process.stdout.write !== process.stdout.constructor.prototype.write) return pino();
  output ??= new StandardOutput();
  return output.logger;
}

export function droppedLogLines(): number {
  return output?.dropped ?? 0;
}
