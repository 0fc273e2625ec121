import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from 'undici';
import { Tally } from './tally.ts';
import { isSteadyOrigin } from './upstream.ts';

const SHOPPERS = 24;
const INTEGRATORS = 10;
const GIVE_UP_MS = 10_000;

/** The ways to send a write that wait for its mark. */
export const CHECKOUT_WAYS = ['client', 'fetch', 'axios'];
export const LIBRARIES = ['fetch', 'axios', 'agent'];
export const OPERATIONS = ['Cart', 'Search', 'Broken'];

function keyed(path, order) {
  const headers = { 'idempotency-key': `order-${order}`, 'content-type': 'application/json' };
  return { path, method: 'POST', headers, body: JSON.stringify({ order }) };
}

/**
 * Shoppers browse, download, pay, order, do both again with the same key, and get lost. Integrators make the service
 * call its other dependencies, and name operations. Both sometimes disconnect.
 */
export class Callers {
  statuses = {};
  slowest = { GET: { ms: 0 }, POST: { ms: 0 } };
  /** The orders that were answered 201. */
  ordered = new Set();
  /** The checkouts that were answered 201. */
  checkedOut = new Set();
  /** What became of the service's calls. A kind that starts with `healthy` had a dependency that could answer. */
  calls = new Tally();
  /** For each instance, the responses that it had marked as failed. */
  marked = [0, 0, 0];
  flood = { sent: 0, served: 0 };
  #fleet;
  #origins;
  #random;
  #orders = 0;
  #checkouts = 0;

  constructor({ fleet, origins }, random) {
    this.#fleet = fleet;
    this.#origins = origins;
    this.#random = random;
  }

  async runUntil(isOver) {
    const agent = new Agent();
    const caller = async (_, index) => {
      const next = () => (index < SHOPPERS ? this.#shopperRequest() : this.#integratorRequest());
      while (!isOver()) await Promise.all([this.#visit(agent, next()), sleep(40)]);
    };
    await Promise.all(Array.from({ length: SHOPPERS + INTEGRATORS }, caller));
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
          path: index < 2 ? '/items/1' : '/help',
          headers: { 'x-user': 'flooder' },
        };
        const { statusCode, body } = await agent.request(options);
        await body.dump();
        this.flood.sent++;
        if (statusCode === 200) this.flood.served++;
      }
    });
    return async () => {
      // On a slow machine it takes longer to go over the limit.
      for (let waits = 0; waits < 50 && this.flood.served === this.flood.sent; waits++) await sleep(100);
      isOver = true;
      await Promise.all(loops);
      await agent.destroy();
    };
  }

  #pick(count) {
    return Math.floor(count * this.#random());
  }

  #oneOf(items) {
    return items[this.#pick(items.length)];
  }

  #shopperRequest() {
    const kind = this.#pick(10);
    if (kind < 5) return { path: `/items/${this.#pick(40)}` };
    if (kind === 5) return { path: '/download' };
    if (kind === 6) return { path: `/lost/${this.#random()}` };
    const order = kind === 7 ? this.#orders++ : this.#orders - this.#pick(30);
    if (this.#pick(3) > 0) return keyed('/pay', order);
    return { ...keyed('/order', order), onResponse: (status) => status === 201 && this.ordered.add(order) };
  }

  #integratorRequest() {
    const kind = this.#pick(12);
    const method = this.#pick(4) === 0 ? 'POST' : 'GET';
    const call = (name, path, callMethod) => ({
      path,
      method: callMethod,
      onResponse: (_status, headers) => headers['x-call'] && this.calls.add(name, headers['x-call']),
    });
    const library = this.#oneOf(LIBRARIES);
    const origin = this.#pick(this.#origins.length);
    const toOrigin = (name, way) =>
      call(
        `${isSteadyOrigin(origin) ? 'healthy' : 'faulty'}: ${name}`,
        `/call/${way}/${new URL(this.#origins[origin].url).port}`,
        'POST',
      );

    if (kind < 2) return call(`healthy: guarded ${library}`, `/call/${library}/steady`, method);
    if (kind < 4) return call(`faulty: guarded ${library}`, `/call/${library}/upstream`, method);
    // A write that reached a bad replica may not be sent to another.
    if (kind < 6)
      return call(
        method === 'GET' ? 'healthy: replicas' : 'faulty: writes to replicas',
        '/call/replicas/stock',
        method,
      );
    if (kind === 6) return toOrigin('anyOrigin', 'webhook');
    if (kind === 7) return toOrigin('watched', library);
    if (kind === 8) return { path: this.#oneOf(['/search', '/report']) };
    if (kind < 11) {
      const operation = kind === 9 ? this.#oneOf(OPERATIONS) : `MadeUp${this.#pick(1e9)}`;
      const onResponse = (status, _headers, index) => status === 200 && operation === 'Broken' && this.marked[index]++;
      return { path: `/graphql?operation=${operation}`, method: 'POST', onResponse };
    }
    const order = this.#pick(2) === 0 ? this.#checkouts++ : Math.max(0, this.#checkouts - this.#pick(10));
    return {
      ...keyed(`/checkout/${CHECKOUT_WAYS[order % CHECKOUT_WAYS.length]}`, order),
      onResponse: (status) => status === 201 && this.checkedOut.add(`${order}`),
    };
  }

  async #visit(agent, { headers, onResponse, ...request }) {
    // A dependency keeps a breaker for each caller whose call failed. Endless new callers fill those of `/items` early,
    // but would go on filling the others' all through the run, which would hide a leak.
    const stranger = /^\/(items|lost|pay|download)/.test(request.path) ? this.#random() : this.#pick(20);
    const user = this.#pick(3) === 0 ? 'regular' : `visitor-${stranger}`;
    const index = this.#pick(this.#fleet.length);
    const instance = this.#fleet[index];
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
      const { statusCode, headers: responseHeaders, body } = await agent.request(options);
      outcome = statusCode;
      const ms = Math.round(performance.now() - startedAt);
      if (ms > this.slowest[options.method].ms) this.slowest[options.method] = { ms, path: request.path, statusCode };
      onResponse?.(statusCode, responseHeaders, index);
      if (statusCode === 500) outcome = `500 ${(await body.json().catch(() => ({}))).code}`;
      // After an outside write, a commit that a frozen PostgreSQL fails is final.
      if (outcome === '500 COMMIT_FAILED' && request.path.startsWith('/checkout')) outcome = 'final failure';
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
