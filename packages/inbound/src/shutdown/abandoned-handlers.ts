import type { ServerResponse } from 'node:http';
import { type Clock, SAFE_METHODS } from '@muruna/core';
import { isStream } from '../request/streams.ts';

/** A handler that has noticed the hang-up may never end its reply, so each is waited for only this long after it. */
const WRITE_WAIT_MS = 300_000;
const READ_WAIT_MS = 10_000;

const MAX_HANDLERS = 10_000;

interface Abandoned {
  /** Weak, so that a hang-up keeps no request in memory. A handler that has let go of its response will not end it. */
  readonly res: WeakRef<ServerResponse>;
  readonly until: number;
}

/** The handlers that are still at work after their callers have hung up. */
export class AbandonedHandlers {
  readonly #clock: Clock;
  /** Oldest first. */
  readonly #handlers = new Set<Abandoned>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** To be called with the response that a connection was carrying when it closed. */
  add(res: ServerResponse): void {
    const isRead = SAFE_METHODS.has(res.req.method as string);
    // A stream or a download stops with its reader.
    if (res.writableEnded || (isRead && res.headersSent)) return;
    const mayWrite = !isRead && res.req.complete && !isStream(res);
    this.#handlers.add({ res: new WeakRef(res), until: this.#clock.now() + (mayWrite ? WRITE_WAIT_MS : READ_WAIT_MS) });
    if (this.#handlers.size <= MAX_HANDLERS) return;
    // Makes room for many, so that a flood of hang-ups is not counted again at each.
    let excess = this.count() - MAX_HANDLERS * 0.9;
    for (const handler of this.#handlers) if (excess-- > 0) this.#handlers.delete(handler);
  }

  count(): number {
    const now = this.#clock.now();
    for (const handler of this.#handlers) {
      if (now >= handler.until || handler.res.deref()?.writableEnded !== false) this.#handlers.delete(handler);
    }
    return this.#handlers.size;
  }
}
