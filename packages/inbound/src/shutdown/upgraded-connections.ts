import type { Socket } from 'node:net';
import type { Clock } from '@muruna/core';

/** A connection that has carried nothing for this long is idle. Its peer then has as long to answer the close. */
const IDLE_MS = 1000;

const GOING_AWAY = 1001;

/** Node.js takes the HTTP parser from a socket that it hands to an `upgrade` or `connect` listener. */
export function isUpgraded(socket: Socket): boolean {
  return (socket as Socket & { parser?: unknown }).parser === null && !socket.destroyed;
}

/** `ws` keeps its WebSocket on the socket. Through it, the peer is told why. */
function askToLeave(socket: Socket): void {
  const key = Object.getOwnPropertySymbols(socket).find(({ description }) => description === 'websocket');
  const webSocket: { close?(code: number): void } | undefined = key && Reflect.get(socket, key);
  if (webSocket?.close) webSocket.close(GOING_AWAY);
  else socket.end();
}

/** Follows WebSockets and other upgraded connections during a shutdown. */
export class UpgradedConnections {
  readonly #clock: Clock;
  readonly #lastActive = new WeakMap<Socket, { readonly bytes: number; readonly at: number }>();
  readonly #askedToLeaveAt = new WeakMap<Socket, number>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Notes the socket's traffic, and says whether it has had none for a while. */
  observe(socket: Socket): boolean {
    const now = this.#clock.now();
    const bytes = socket.bytesRead + socket.bytesWritten;
    const last = this.#lastActive.get(socket);
    if (last?.bytes === bytes && socket.writableLength === 0) return now - last.at >= IDLE_MS;
    this.#lastActive.set(socket, { bytes, at: now });
    return false;
  }

  isBusy(socket: Socket): boolean {
    return !this.#askedToLeaveAt.has(socket) && !this.observe(socket);
  }

  closeIfIdle(socket: Socket): void {
    const now = this.#clock.now();
    const askedAt = this.#askedToLeaveAt.get(socket);
    if (askedAt !== undefined) {
      if (now - askedAt >= IDLE_MS) socket.destroy();
    } else if (this.observe(socket)) {
      this.#askedToLeaveAt.set(socket, now);
      askToLeave(socket);
    }
  }
}
