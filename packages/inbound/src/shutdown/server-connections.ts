import type { Server, ServerResponse } from 'node:http';
import { Server as NetServer, type Socket } from 'node:net';
import type { Clock } from '@muruna/core';
import { AbandonedHandlers } from './abandoned-handlers.ts';
import { isUpgraded, UpgradedConnections } from './upgraded-connections.ts';

/** A connection that has sent nothing for this long was opened in advance, and has no request on its way. */
const UNUSED_AFTER_MS = 1000;

/** Node.js has no public way from a socket to the response that it is carrying. */
function responseOn(socket: Socket): ServerResponse | undefined {
  return (socket as Socket & { _httpMessage?: ServerResponse | null })._httpMessage ?? undefined;
}

/** A client that is told to close its connection cannot be about to reuse it at the moment that we do. */
function askToClose(res: ServerResponse | undefined): void {
  if (res?.headersSent === false) res.setHeader('Connection', 'close');
}

/** One server's connections, with those that Node.js's own methods miss: unused, in a TLS handshake, or upgraded. */
export class ServerConnections {
  readonly #server: Server;
  readonly #clock: Clock;
  /** Under TLS a connection has two sockets here, and the second carries its responses. */
  readonly #openedAt = new Map<Socket, number>();
  readonly #abandoned: AbandonedHandlers;
  readonly #upgraded: UpgradedConnections;

  constructor(server: Server, clock: Clock) {
    this.#server = server;
    this.#clock = clock;
    this.#abandoned = new AbandonedHandlers(clock);
    this.#upgraded = new UpgradedConnections(clock);
    const track = (socket: Socket): void => {
      this.#openedAt.set(socket, clock.now());
      socket.once('close', () => {
        this.#openedAt.delete(socket);
        const res = responseOn(socket);
        if (res !== undefined) this.#abandoned.add(res);
      });
    };
    server.on('connection', track).on('secureConnection', track);
  }

  /** `requests` includes handlers whose callers have hung up. `busy` is the part of `upgraded` that is not idle. */
  async count(): Promise<{ requests: number; upgraded: number; busy: number }> {
    const open = await new Promise<number>((resolve) =>
      this.#server.getConnections((error, count) => resolve(error ? 0 : count)),
    );
    const upgraded = this.#upgradedSockets();
    // The server stops counting a socket before it closes, which is when its handler is counted as abandoned.
    const closing = [...this.#openedAt.keys()].filter((socket) => socket.destroyed && responseOn(socket));
    return {
      requests: Math.max(0, open - upgraded.length) + closing.length + this.#abandoned.count(),
      upgraded: upgraded.length,
      busy: upgraded.filter((socket) => this.#upgraded.isBusy(socket)).length,
    };
  }

  /** Makes every reply that has not begun the last on its connection. */
  endKeepAlive(): void {
    this.#server.prependListener('request', (_req, res) => askToClose(res));
    for (const socket of this.#openedAt.keys()) askToClose(responseOn(socket));
    for (const socket of this.#upgradedSockets()) this.#upgraded.observe(socket);
  }

  /** Also holds for a server that is still starting. */
  stopAccepting(): void {
    const server = this.#server;
    // An HTTP server's own `close` would call `closeIdleConnections`, without the care taken below.
    if (server.listening) NetServer.prototype.close.call(server);
    else server.once('listening', () => process.nextTick(() => server.close()));
  }

  closeIdle(): void {
    const now = this.#clock.now();
    let isAnyFalselyIdle = false;
    for (const [socket, openedAt] of this.#openedAt) {
      const isUnused = socket.bytesRead === 0;
      if (isUnused && now - openedAt >= UNUSED_AFTER_MS) socket.destroy();
      else if (isUnused || responseOn(socket)?.writableEnded) isAnyFalselyIdle = true;
    }
    // Node.js takes a connection for idle once its reply is ended, though most of that may be still unsent.
    // Node.js 26 does the same with one whose first request is still on its way.
    if (!isAnyFalselyIdle) this.#server.closeIdleConnections();
  }

  closeIdleUpgraded(): void {
    for (const socket of this.#upgradedSockets()) this.#upgraded.closeIfIdle(socket);
  }

  closeAll(): void {
    this.#server.closeAllConnections();
    for (const socket of this.#openedAt.keys()) socket.destroy();
  }

  #upgradedSockets(): Socket[] {
    return [...this.#openedAt.keys()].filter(isUpgraded);
  }
}
