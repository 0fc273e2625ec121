import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { instance } from '../support/harness.ts';
import { seededRandom } from '../support/random.ts';

/** Seconds of traffic through the real shed(), in simulated time, so that the result is the same on any machine. */
export class Simulation {
  now = 0;
  results = [];
  random;
  resilience;
  #due = new Map();
  #shed;
  #routes = new Map();

  constructor(seed = 1) {
    this.random = seededRandom(seed);
    const setTimer = (callback, ms) => {
      let isCancelled = false;
      this.after(ms, () => isCancelled || callback());
      const cancel = () => {
        isCancelled = true;
      };
      return { cancel, keepAlive() {} };
    };
    const clock = { now: () => this.now, epochMs: () => this.now, setTimer };
    this.resilience = instance({ clock }).resilience;
    this.#shed = this.resilience.shed({ name: 'api', priority: (req) => req.priority });
  }

  after(ms, callback) {
    const at = this.now + Math.max(1, Math.ceil(ms));
    this.#due.set(at, [...(this.#due.get(at) ?? []), callback]);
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

  /** `flows` pairs each handler with its requests a second. Resolves with those requests, some perhaps unanswered. */
  async run(ms, ...flows) {
    const first = this.results.length;
    for (const until = this.now + ms; this.now < until; ) {
      this.now++;
      for (const callback of this.#due.get(this.now) ?? []) callback();
      this.#due.delete(this.now);
      for (const [handler, perSecond] of flows) {
        const gapMs = () => (-Math.log(this.random()) * 1000) / perSecond;
        for (let atMs = gapMs(); atMs < 1; atMs += gapMs()) this.send(handler);
      }
      for (let turn = 0; turn < 3; turn++) await setImmediate();
    }
    return this.results.slice(first);
  }

  send(handler) {
    const priority = ['critical', 'low', 'low', 'low'][Math.floor(10 * this.random())] ?? 'normal';
    const result = { handler, priority, at: this.now, status: undefined, ms: undefined };
    this.#routes.set(handler, this.#routes.get(handler) ?? {});
    const res = Object.assign(new EventEmitter(), { locals: {}, statusCode: 200, setHeader() {} });
    res.end = () => {
      Object.assign(result, { status: res.statusCode, ms: this.now - result.at });
      Object.assign(res, { writableEnded: true, headersSent: true }).emit('close');
    };
    this.results.push(result);
    const req = Object.assign(new EventEmitter(), {
      priority,
      headers: {},
      complete: true,
      readableLength: 0,
      socket: {},
    });
    req.route = this.#routes.get(handler);
    this.#shed(req, res, () => handler(res, req));
  }
}
