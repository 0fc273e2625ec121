import { subscribe } from 'node:diagnostics_channel';
import type { Server } from 'node:http';
import { Server as NetServer, type Socket } from 'node:net';
import { type Clock, InFlight, SAFE_METHODS } from '@muruna/core';
import type { Request, Response } from 'express';
import { type Exchange, exchangeOf } from '../request/exchange.ts';
import { isEndless, isStream } from '../request/streams.ts';
import { type App, stackOf } from '../routes/mount-template.ts';
import { isUpgraded, UpgradedConnections } from './upgraded-connections.ts';

/** A connection that has sent nothing for this long was opened in advance, and has no request on its way. */
const UNUSED_AFTER_MS = 1000;

/** A handler that sees its caller disconnect may never end its response, so the wait after a disconnect is bounded. */
const WRITE_WAIT_MS = 300_000;
const READ_WAIT_MS = 10_000;
const MAX_ABANDONED = 10_000;

/** socket.io's long poll, as its protocol spells it. */
const ENGINE_IO_POLL = /^(?=.*[?&]EIO=)(?=.*[?&]transport=polling)/;

interface Open {
  readonly exchange: Exchange;
  readonly startedAt: number;
  slot: number;
}

/** Express 4 starts every application with these. */
const BUILT_IN_LAYERS = ['query', 'expressInit'];

const listenersByServer = new WeakMap<Server, ((exchange: Exchange) => void)[]>();
let isSubscribed = false;

/** Uses a diagnostics channel, because socket.io hides its requests from listeners of the server's `request` event. */
function onEachRequest(server: Server, listener: (exchange: Exchange) => void): void {
  listenersByServer.set(server, [...(listenersByServer.get(server) ?? []), listener]);
  if (isSubscribed) return;
  isSubscribed = true;
  subscribe('http.server.request.start', (message) => {
    const started = message as { server: Server; request: Request; response: Response };
    for (const tell of listenersByServer.get(started.server) ?? []) tell(exchangeOf(started.response, started.request));
  });
}

/** If we closed the connection ourselves, the caller might be sending its next request at that moment. */
function askToClose({ res }: Exchange): void {
  if (!res.headersSent) res.setHeader('Connection', 'close');
}

/** A read that only waits for events, and whose client will reconnect. A POST's stream is work, and has an end. */
function isSubscription(exchange: Exchange): boolean {
  const { req, res, context, isAnswered } = exchange;
  if (req.method !== 'GET' || isAnswered) return false;
  if (res.headersSent) return isEndless(res);
  return ENGINE_IO_POLL.test(req.url) || (context?.isIgnored === true && exchange.followHandler().stopsWithCaller);
}

/** One server's connections, with those that Node.js's own methods miss: unused, in a TLS handshake, or upgraded. */
export class ServerConnections {
  readonly #server: Server;
  readonly #clock: Clock;
  /** Under TLS a connection has two sockets here, and the second carries its responses. */
  readonly #openedAt = new Map<Socket, number>();
  readonly #open = new InFlight<Open>();
  readonly #upgraded: UpgradedConnections;
  /** Handlers that are still at work after their callers have left. */
  #abandoned = 0;
  #isEnding = false;

  constructor(server: Server, clock: Clock) {
    this.#server = server;
    this.#clock = clock;
    this.#upgraded = new UpgradedConnections(clock);
    const track = (socket: Socket): void => {
      this.#openedAt.set(socket, clock.now());
      socket.once('close', () => this.#openedAt.delete(socket));
    };
    server.on('connection', track).on('secureConnection', track);
    onEachRequest(server, (exchange) => this.#follow(exchange));
  }

  /** Whether the server's application has nothing but some of these routers. */
  servesOnly(routers: readonly unknown[]): boolean {
    const apps = this.#server.listeners('request') as unknown as App[];
    const layers = apps.flatMap(stackOf).filter(({ name }) => !BUILT_IN_LAYERS.includes(name));
    const isPlain = apps.length === 1 && this.#server.listenerCount('upgrade') === 0;
    return isPlain && layers.length > 0 && layers.every(({ handle }) => routers.includes(handle));
  }

  /**
   * `requests` includes handlers whose callers have disconnected. `lasting` counts subscriptions and upgraded
   * connections. `busy` counts the upgraded connections that are not idle.
   */
  async count(): Promise<{ requests: number; lasting: number; busy: number }> {
    const open = await new Promise<number>((resolve) =>
      this.#server.getConnections((error, count) => resolve(error ? 0 : count)),
    );
    const upgraded = this.#upgradedSockets();
    // The server stops counting a socket before it closes, which is when its handler is counted as abandoned.
    const closing = this.#exchanges().filter(({ req }) => req.socket.destroyed).length;
    const lasting = upgraded.length + this.#subscriptions().length;
    return {
      requests: Math.max(0, open - lasting) + closing + this.#abandoned,
      lasting,
      busy: upgraded.filter((socket) => this.#upgraded.isBusy(socket)).length,
    };
  }

  /** Makes every reply that has not begun the last on its connection. */
  endKeepAlive(): void {
    this.#isEnding = true;
    for (const exchange of this.#exchanges()) askToClose(exchange);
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
    let isAnyFalselyIdle = this.#exchanges().some(({ res }) => res.writableEnded);
    for (const [socket, openedAt] of this.#openedAt) {
      const isUnused = socket.bytesRead === 0;
      if (isUnused && now - openedAt >= UNUSED_AFTER_MS) socket.destroy();
      else if (isUnused) isAnyFalselyIdle = true;
    }
    // Node.js takes a connection for idle once its reply is ended, though most of that may be still unsent.
    // Node.js 26 does the same with one whose first request is still on its way.
    if (!isAnyFalselyIdle) this.#server.closeIdleConnections();
  }

  closeLasting(): void {
    for (const exchange of this.#subscriptions()) exchange.dismiss();
    for (const socket of this.#upgradedSockets()) this.#upgraded.closeIfIdle(socket);
  }

  closeAll(): void {
    this.#server.closeAllConnections();
    for (const socket of this.#openedAt.keys()) socket.destroy();
  }

  #follow(exchange: Exchange): void {
    const open = { exchange, startedAt: 0, slot: 0 };
    this.#open.add(open);
    if (this.#isEnding) askToClose(exchange);
    exchange.followHandler();
    exchange.onceClosed(() => {
      this.#open.remove(open);
      if (!exchange.hasEnded && this.#abandoned < MAX_ABANDONED) this.#waitFor(exchange);
    });
  }

  #waitFor(exchange: Exchange): void {
    const { req, res } = exchange;
    const mayWrite = !SAFE_METHODS.has(req.method) && req.complete && !isStream(res);
    this.#abandoned++;
    exchange.onceEnded(this.#clock, mayWrite ? WRITE_WAIT_MS : READ_WAIT_MS, () => this.#abandoned--);
  }

  #exchanges(): Exchange[] {
    return this.#open.items.map(({ exchange }) => exchange);
  }

  #subscriptions(): Exchange[] {
    return this.#exchanges().filter((exchange) => !exchange.req.socket.destroyed && isSubscription(exchange));
  }

  #upgradedSockets(): Socket[] {
    return [...this.#openedAt.keys()].filter(isUpgraded);
  }
}
