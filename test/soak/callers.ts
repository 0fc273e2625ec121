import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from 'undici';

const CALLERS = 24;
const GIVE_UP_MS = 10_000;

/** Shoppers who browse, download, pay and pay again with the same key, get lost, and sometimes hang up. */
export class Callers {
  statuses = {};
  slowestMs = 0;
  #fleet;
  #random;
  #orders = 0;

  constructor(fleet, random) {
    this.#fleet = fleet;
    this.#random = random;
  }

  async runUntil(isOver) {
    const agent = new Agent();
    const caller = async () => {
      while (!isOver()) await Promise.all([this.#visit(agent), sleep(40)]);
    };
    await Promise.all(Array.from({ length: CALLERS }, caller));
    await agent.destroy();
  }

  #pick(count) {
    return Math.floor(count * this.#random());
  }

  #request() {
    const kind = this.#pick(10);
    if (kind < 5) return { path: `/items/${this.#pick(40)}` };
    if (kind === 5) return { path: '/download' };
    if (kind === 6) return { path: `/lost/${this.#random()}` };
    const order = kind === 7 ? this.#orders++ : this.#orders - this.#pick(30);
    const headers = { 'idempotency-key': `order-${order}`, 'content-type': 'application/json' };
    return { path: '/pay', method: 'POST', headers, body: JSON.stringify({ order }) };
  }

  async #visit(agent) {
    const { headers, ...request } = this.#request();
    const user = this.#pick(3) === 0 ? 'regular' : `visitor-${this.#random()}`;
    const origin = this.#fleet[this.#pick(2)].url;
    const isImpatient = this.#pick(12) === 0;
    const patience = new AbortController();
    let timer = setTimeout(() => patience.abort(), isImpatient ? this.#pick(30) : GIVE_UP_MS);
    const startedAt = performance.now();
    let outcome;
    try {
      const options = {
        origin,
        method: 'GET',
        ...request,
        headers: { ...headers, 'x-user': user },
        signal: patience.signal,
      };
      const { statusCode, body } = await agent.request(options);
      outcome = statusCode;
      this.slowestMs = Math.max(this.slowestMs, performance.now() - startedAt);
      // A download may be endless, or break off.
      clearTimeout(timer);
      timer = setTimeout(() => patience.abort(), 200);
      await body.dump().catch(() => {});
    } catch {
      // A download whose source fails before its first byte takes the connection with it.
      const isExpected = isImpatient || (request.path === '/download' && !patience.signal.aborted);
      outcome = isExpected ? 'hung up' : 'unanswered';
    }
    clearTimeout(timer);
    this.statuses[outcome] = (this.statuses[outcome] ?? 0) + 1;
  }
}
