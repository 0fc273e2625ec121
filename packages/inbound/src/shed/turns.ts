import type { Server, Socket } from 'node:net';
import { type Clock, runInRequest, setImmediate } from '@muruna/core';

/** Handlers get this much of one turn of the event loop, before the sockets are read again. */
const SLICE_MS = 10;

/** Reading sockets may delay handlers for at most this long at a time. */
const MAX_DRAIN_MS = 20;

/** A turn counts for at most this much reading time. The rest was spent in handlers that resumed after an `await`. */
const MAX_READING_TURN_MS = 2;

/**
 * Shares the event loop between reading requests and running them. Node.js accepts one connection a turn, so if every
 * turn ran a handler, an overload would pile up in the kernel, where nobody can see it or refuse it. So while requests
 * are arriving faster than turns can take them, turns only read.
 */
export class Turns {
  readonly #clock: Clock;
  readonly #work: (sliceEndsAt: number) => boolean;
  readonly #servers = new Map<Server, () => void>();
  #lastServer: Server | undefined;
  #isScheduled = false;
  #sliceEndsAt = 0;
  #isDraining = false;
  #hasNewInput = false;
  #drainedMs = 0;
  #lastTurnAt = 0;

  /** `work` starts waiting requests until the slice ends, and says whether more could start at once. */
  constructor(clock: Clock, work: (sliceEndsAt: number) => boolean) {
    this.#clock = clock;
    this.#work = work;
  }

  /** Whether a request that has just been read may run straight away. */
  isFree(socket: Socket, now: number): boolean {
    const { server } = socket as Socket & { server?: Server };
    if (server !== this.#lastServer) this.#watch(server);
    if (!this.#isScheduled) {
      this.#sliceEndsAt = now + SLICE_MS;
      this.schedule();
    }
    return !this.#isDraining && now < this.#sliceEndsAt;
  }

  /** Notes a connection accepted or a request queued. More may be behind it. */
  readonly noteInput = (): void => {
    this.#hasNewInput = true;
    this.#isDraining = true;
    this.schedule();
  };

  schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    runInRequest(undefined, () => setImmediate(this.#endTurn));
  }

  close(): void {
    for (const stopWatching of this.#servers.values()) stopWatching();
  }

  readonly #endTurn = (): void => {
    const now = this.#clock.now();
    const hadInput = this.#hasNewInput;
    this.#isScheduled = false;
    this.#hasNewInput = false;
    this.#drainedMs += Math.min(MAX_READING_TURN_MS, now - this.#lastTurnAt);
    this.#lastTurnAt = now;
    if (hadInput && this.#drainedMs < MAX_DRAIN_MS) {
      this.schedule();
      return;
    }
    this.#drainedMs = 0;
    this.#isDraining = this.#work(now + SLICE_MS) || hadInput;
    if (this.#isDraining) this.schedule();
  };

  #watch(server: Server | undefined): void {
    this.#lastServer = server;
    if (server === undefined || this.#servers.has(server)) return;
    const stopWatching = (): void => {
      server.off('connection', this.noteInput).off('close', stopWatching);
      this.#servers.delete(server);
      this.#lastServer = undefined;
    };
    this.#servers.set(server, stopWatching);
    server.on('connection', this.noteInput).on('close', stopWatching);
  }
}
