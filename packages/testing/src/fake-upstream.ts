import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { checkStep, play, type ReceivedRequest, type Step } from './upstream-steps.ts';

const MAX_KEPT_REQUESTS = 10_000;

/** A real HTTP server on a free loopback port, which misbehaves as scripted. */
export class FakeUpstream {
  /** The first 10,000 requests, in order. */
  readonly requests: ReceivedRequest[] = [];
  /** Every request so far. */
  count = 0;
  url = '';
  readonly #server: Server = createServer((req, res) => void this.#serve(req, res));
  readonly #arrivals = new EventEmitter().setMaxListeners(0);
  readonly #script: Step[] = [];
  #usualStep: Step = { json: { ok: true } };

  static async start(): Promise<FakeUpstream> {
    const upstream = new FakeUpstream();
    await once(upstream.#server.listen(0, '127.0.0.1'), 'listening');
    upstream.url = `http://127.0.0.1:${(upstream.#server.address() as AddressInfo).port}`;
    return upstream;
  }

  /** Adds steps, each for one request. */
  script(...steps: Step[]): this {
    this.#script.push(...steps.map(checkStep));
    return this;
  }

  /** Sets the step for when the script has run out. At first it is a 200 with `{ ok: true }`. */
  always(step: Step): this {
    this.#usualStep = checkStep(step);
    return this;
  }

  /** Resolves once `count` requests have arrived in all. */
  async received(count: number): Promise<void> {
    while (this.count < count) await once(this.#arrivals, 'request');
  }

  /** Drops open connections. Later calls are refused, as by a service that is down. */
  close(): Promise<void> {
    return new Promise((resolve) => {
      this.#server.close(() => resolve());
      this.#server.closeAllConnections();
    });
  }

  async #serve(req: IncomingMessage, res: ServerResponse): Promise<void> {
    const aborted = new Promise<boolean>((resolve) => res.on('close', () => resolve(!res.writableFinished)));
    const body = await text(req).catch(() => undefined);
    if (body === undefined) return;
    const request = { method: req.method as string, url: req.url as string, headers: req.headers, body, aborted };
    if (this.count++ < MAX_KEPT_REQUESTS) this.requests.push(request);
    play(this.#script.shift() ?? this.#usualStep, request, res);
    this.#arrivals.emit('request');
  }
}
