import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { createResilience } from 'muruna';
import { pino } from 'pino';
import { seededRandom } from '../support/random.ts';
import { PATIENCE_MS, POOL, slowingMs } from './targets.ts';

/** Seconds of traffic through the real shed(), in simulated time, so that the result is the same on any machine. */
export class Simulation {
  now = 0;
  results = [];
  changes = [];
  logs = [];
  random;
  clock;
  resilience;
  #due = new Map();
  #shed;
  #routes = new Map();
  #addresses = new Map();

  constructor(seed = 1, options = {}) {
    this.random = seededRandom(seed);
    const setTimer = (callback, ms) => {
      let isCancelled = false;
      this.after(ms, () => isCancelled || callback());
      const cancel = () => {
        isCancelled = true;
      };
      return { cancel, keepAlive() {} };
    };
    this.clock = { now: () => this.now, epochMs: () => this.now, setTimer };
    const logger = pino({}, { write: (line) => this.logs.push(JSON.parse(line)) });
    this.resilience = createResilience({ service: 'simulation', clock: this.clock, logger });
    this.resilience.on('shedState', (change) => this.changes.push({ at: this.now, ...change }));
    this.#shed = this.resilience.shed({ name: 'api', priority: (req) => req.priority, ...options });
  }

  after(ms, callback) {
    const at = this.now + Math.max(1, Math.ceil(ms));
    this.#due.get(at)?.push(callback) ?? this.#due.set(at, [callback]);
  }

  /** Moves on by a millisecond, and says whether anything was due. */
  tick() {
    for (const callback of this.#due.get(++this.now) ?? []) callback();
    return this.#due.delete(this.now);
  }

  /** A handler that takes `ms()` and waits for nothing else. */
  taking(ms) {
    return (res) => this.after(ms(), () => res.end());
  }

  /** A handler that needs one of `size` connections for `ms()`. */
  pool(size, ms) {
    const waiting = [];
    let busy = 0;
    const serve = (res) =>
      this.after(ms(), () => {
        res.end();
        if (waiting.length > 0) serve(waiting.shift());
        else busy--;
      });
    return (res) => (busy < size ? serve(res, busy++) : waiting.push(res));
  }

  /** `flows` pairs each handler with its requests a second, and any options for `send`. Resolves with those requests. */
  async run(ms, ...flows) {
    const first = this.results.length;
    for (const until = this.now + ms; this.now < until; ) {
      const sent = this.results.length;
      const wasDue = this.tick();
      for (const [handler, perSecond, options] of flows) {
        const gapMs = () => (-Math.log(this.random()) * 1000) / perSecond;
        for (let atMs = gapMs(); atMs < 1; atMs += gapMs()) this.send(handler, options);
      }
      if (!wasDue && this.results.length === sent) continue;
      for (let turn = 0; turn < 3; turn++) await setImmediate();
    }
    return this.results.slice(first);
  }

  /** Each handler is a route, and each request has a new path. Without a `client`, it has a new address too. */
  send(handler, flow = {}) {
    const priority = flow.priority ?? ['critical', 'low', 'low', 'low'][Math.floor(10 * this.random())] ?? 'normal';
    const result = { handler, flow, priority, at: this.now, status: undefined, ms: undefined };
    const number = this.results.push(result);
    if (!this.#routes.has(handler)) this.#routes.set(handler, { path: `/route-${this.#routes.size}/:id` });
    const route = this.#routes.get(handler);
    const res = Object.assign(new EventEmitter(), { locals: {}, statusCode: 200, setHeader() {} });
    res.end = () => {
      Object.assign(result, { status: res.statusCode, ms: this.now - result.at });
      Object.assign(res, { writableEnded: true, headersSent: true }).emit('close');
    };
    const req = Object.assign(new EventEmitter(), {
      method: 'GET',
      originalUrl: route.path.replace(':id', number),
      ip: this.#addressOf(flow.client ?? number),
      flow,
      priority,
      headers: {},
      complete: true,
      readableLength: 0,
      socket: {},
    });
    this.#shed(req, res, () => handler(res, Object.assign(req, { route })));
  }

  #addressOf(client) {
    if (!this.#addresses.has(client)) this.#addresses.set(client, this.#addresses.size);
    const index = this.#addresses.get(client);
    return `10.${index >> 16}.${(index >> 8) & 255}.${index & 255}`;
  }
}

/** The value of each figure of one of the `TARGETS`. */
export async function simulate({ phases, figures }, seed) {
  const simulation = new Simulation(seed, { priority: (req) => req.flow.priority });
  const handlers = {
    '/pool': simulation.pool(POOL, () => 50),
    '/cheap': simulation.taking(() => 5),
    '/slowing': simulation.taking(() => slowingMs(simulation.now)),
  };
  for (const { ms, flows } of phases) {
    await simulation.run(ms, ...flows.map((flow) => [handlers[flow.route], flow.perSecond, flow]));
  }
  await simulation.run(PATIENCE_MS);
  await simulation.resilience.close();
  return figures.map((figure) => figure.of(simulation.results));
}
