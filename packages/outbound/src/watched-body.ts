import type { ClientRequest, IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import type { Alarm, Runtime } from '@muruna/core';

/** How often to check that the application is still reading. */
const CHECK_MS = 1000;

/** A body that lasts this long has succeeded, so that an endless stream is counted too. */
const MAX_FOLLOWED_MS = 45_000;

/** A body did not arrive whole. Either its connection was lost, or the application stopped it while waiting for more. */
export interface BodyBreak {
  readonly isLost: boolean;
  readonly error: unknown;
}

/** The body of another library's response, as it arrives. Nothing here reads it. */
export class WatchedBody {
  /** Holds the bytes that have arrived, and that the application has not taken. */
  readonly #buffer: Readable | undefined;
  #hasEnded = false;
  #break: BodyBreak | undefined;
  #onEnd: (() => void) | undefined;

  constructor(buffer: Readable | undefined) {
    this.#buffer = buffer;
  }

  /** It is still arriving, or it broke. */
  get mayFail(): boolean {
    return !this.#hasEnded || this.#break !== undefined;
  }

  get #isUnread(): boolean {
    return (this.#buffer?.readableLength ?? 0) > 0;
  }

  end(broken?: BodyBreak): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    if (broken?.isLost || !this.#isUnread) this.#break = broken;
    this.#onEnd?.();
  }

  /**
   * Calls `listener` once. A body ends well as soon as its reader falls behind: otherwise a slow caller could
   * cause a timeout, or make the dependency close the connection, and so open a breaker.
   */
  follow({ alarms, clock }: Runtime, listener: (broken: BodyBreak | undefined) => void): void {
    if (this.#hasEnded) {
      listener(this.#break);
      return;
    }
    const lastAt = clock.now() + MAX_FOLLOWED_MS;
    const check = (): void => {
      if (this.#isUnread || clock.now() >= lastAt) this.end();
      else alarm = alarms.after(CHECK_MS, check);
    };
    let alarm: Alarm = alarms.after(CHECK_MS, check);
    this.#onEnd = (): void => {
      alarms.clear(alarm);
      listener(this.#break);
    };
  }
}

/** No event tells that an unread body is complete, or who closed the connection, so two methods are wrapped. */
export function watchHttpBody(request: ClientRequest, response: IncomingMessage): WatchedBody {
  const body = new WatchedBody(response);
  const { destroy } = request;
  const { push, socket } = response;
  const stop = (error: unknown): void => {
    // The dependency closed the connection, reset it, or sent something that is not HTTP.
    const { syscall, code } = Object(socket?.errored);
    body.end({ isLost: socket?.readableEnded || syscall === 'read' || /^HPE_/.test(code), error });
  };
  request.destroy = (error): ClientRequest => {
    stop(error);
    return destroy.call(request, error);
  };
  response.push = (chunk, encoding): boolean => {
    if (chunk === null) body.end();
    return push.call(response, chunk, encoding);
  };
  response.on('close', () => stop(response.errored));
  return body;
}
