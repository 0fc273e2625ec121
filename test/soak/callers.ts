import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from 'undici';

const CALLERS = 24;
const GIVE_UP_MS = 10_000;

/** Shoppers who browse, download, pay, order, do both again with the same key, get lost, and sometimes hang up. */
export class Callers {
  statuses = {};
  slowestMs = { GET: 0, POST: 0 };
  /** The orders that were answered 201. */
  ordered = new Set();
  flood = { sent: 0, served: 0 };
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

  /** One caller that asks as fast as it is answered, until the returned function is called. */
  startFlood() {
    const agent = new Agent();
    let isOver = false;
    const loops = Array.from({ length: 4 }, async (_, index) => {
      while (!isOver) {
        const options = {
          origin: this.#fleet[index % 2].url,
          method: 'GET',
          path: '/items/1',
          headers: { 'x-user': 'flooder' },
        };
        const { statusCode, body } = await agent.request(options);
        await body.dump();
        this.flood.sent++;
        if (statusCode === 200) this.flood.served++;
      }
    });
    return async () => {
      isOver = true;
      await Promise.all(loops);
      await agent.destroy();
    };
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
    return {
      path: this.#pick(3) === 0 ? '/order' : '/pay',
      method: 'POST',
      headers,
      body: JSON.stringify({ order }),
      order,
    };
  }

  async #visit(agent) {
    const { headers, order, ...request } = this.#request();
    const user = this.#pick(3) === 0 ? 'regular' : `visitor-${this.#random()}`;
    const instance = this.#fleet[this.#pick(this.#fleet.length)];
    const isImpatient = this.#pick(12) === 0;
    const patience = new AbortController();
    let timer = setTimeout(() => patience.abort(), isImpatient ? this.#pick(30) : GIVE_UP_MS);
    const startedAt = performance.now();
    let outcome;
    try {
      const options = {
        origin: instance.url,
        method: 'GET',
        ...request,
        headers: { ...headers, 'x-user': user },
        signal: patience.signal,
      };
      const { statusCode, body } = await agent.request(options);
      outcome = statusCode;
      this.slowestMs[options.method] = Math.max(this.slowestMs[options.method], performance.now() - startedAt);
      if (request.path === '/order' && statusCode === 201) this.ordered.add(order);
      if (statusCode === 500) outcome = `500 ${(await body.json().catch(() => ({}))).code}`;
      // A download may be endless, or break off.
      clearTimeout(timer);
      timer = setTimeout(() => patience.abort(), 200);
      await body.dump().catch(() => {});
    } catch {
      // A download whose source fails before its first byte takes the connection with it.
      const isExpected = isImpatient || (request.path === '/download' && !patience.signal.aborted);
      outcome = isExpected ? 'hung up' : instance.child.killed ? 'killed' : 'unanswered';
    }
    clearTimeout(timer);
    this.statuses[outcome] = (this.statuses[outcome] ?? 0) + 1;
  }
}
