import {
  type RequestRecord,
  type Runtime,
  requestOutcome,
  type UnguardedHost,
  type WatchedCallRecord,
} from '@muruna/core';
import { OTHER_ROUTES, routeName } from './request-waits.ts';
import { Tally } from './tally.ts';
import { UsualWait } from './usual-wait.ts';

const MAX_LISTED = 20;
const MAX_ROUTES = 20;
const MAX_ROUTES_LISTED = 5;

type Counts = UnguardedHost['lastMinute'];

class Host {
  readonly usual = new UsualWait();
  readonly calls = new Tally(['calls', 'failed', 'abandoned', 'totalMs'], (counts) => {
    const { calls, failed, abandoned } = counts as Counts;
    return { all: calls, bad: failed + abandoned };
  });
  /** By route, the requests that ended badly after a call did. Dropped after a minute with none. */
  failedRequests: Tally | undefined;

  noteFailedRequest(request: RequestRecord): void {
    this.failedRequests ??= new Tally([], undefined);
    const route = routeName(request);
    const known = Object.keys(this.failedRequests.lastMinute());
    this.failedRequests.add(known.length < MAX_ROUTES || known.includes(route) ? route : OTHER_ROUTES);
  }

  sample(): void {
    this.calls.sample();
    this.failedRequests?.sample();
    if (!Object.values(this.failedRequests?.lastMinute() ?? {}).some(Boolean)) this.failedRequests = undefined;
  }

  /** `open` has the calls that are in flight. */
  report(host: string, open: readonly { request: RequestRecord; ageMs: number }[]): UnguardedHost {
    const stuck = open.filter(({ ageMs }) => this.usual.isStuck(ageMs)).map(({ request }) => routeName(request));
    const failed = this.failedRequests?.lastMinute() ?? {};
    const routes = [...new Set([...stuck, ...Object.keys(failed)])]
      .map((route) => ({ route, failed: failed[route] ?? 0, stuck: stuck.filter((each) => each === route).length }))
      .filter(({ failed, stuck }) => failed + stuck > 0)
      .sort((a, b) => b.failed + b.stuck - a.failed - a.stuck);
    return {
      host,
      lastMinute: this.calls.lastMinute() as Counts,
      course: this.calls.course(),
      inFlight: open.length,
      oldestMs: open.reduce((oldest, { ageMs }) => Math.max(oldest, ageMs), 0),
      stuck: stuck.length,
      routes: routes.slice(0, MAX_ROUTES_LISTED),
    };
  }
}

/** Follows the calls that no client guards, and the requests that they fail or hold up. */
export class UnguardedHosts {
  readonly #runtime: Runtime;
  readonly #hosts = new Map<string, Host>();
  /** The hosts that have failed each request, so that a request counts once however often it tried. */
  readonly #failedBy = new WeakMap<RequestRecord, Set<Host>>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    runtime.events.on('watchedCall', (call) => this.#noteCall(call));
    runtime.events.on('request', (request) => this.#noteEnd(request, this.#failedBy.get(request)));
  }

  sample(): void {
    for (const host of this.#hosts.values()) host.sample();
  }

  /** Those in the most trouble first, then the busiest. */
  report(): UnguardedHost[] {
    const now = this.#runtime.clock.now();
    const open = new Map<Host, { request: RequestRecord; ageMs: number }[]>();
    for (const { host, request, startedAt } of this.#runtime.watchedCalls.items) {
      const calls = open.get(this.#hostCalled(host)) ?? [];
      calls.push({ request, ageMs: Math.round(now - startedAt) });
      open.set(this.#hostCalled(host), calls);
    }
    const trouble = ({ stuck, lastMinute }: UnguardedHost): number => stuck + lastMinute.failed + lastMinute.abandoned;
    return [...this.#hosts]
      .map(([name, host]) => host.report(name, open.get(host) ?? []))
      .filter(({ lastMinute, inFlight }) => lastMinute.calls + inFlight > 0)
      .sort((a, b) => trouble(b) - trouble(a) || b.lastMinute.calls - a.lastMinute.calls)
      .slice(0, MAX_LISTED);
  }

  #hostCalled(name: string): Host {
    const host = this.#hosts.get(name);
    return host ?? (this.#hosts.set(name, new Host()).get(name) as Host);
  }

  #noteCall({ host: name, request, result, startedAt, durationMs }: WatchedCallRecord): void {
    const host = this.#hostCalled(name);
    host.calls.add('calls');
    host.calls.add('totalMs', durationMs);
    if (result === 'success') host.usual.noteAnswer(startedAt, durationMs);
    if (result === 'success' || (result === 'cancelled' && !host.usual.isAbandoned(durationMs))) return;
    host.calls.add(result === 'failure' ? 'failed' : 'abandoned');
    const hosts = this.#failedBy.get(request) ?? new Set();
    if (request.status !== 0 && !hosts.has(host)) this.#noteEnd(request, [host]);
    this.#failedBy.set(request, hosts.add(host));
  }

  #noteEnd(request: RequestRecord, hosts: Iterable<Host> | undefined): void {
    if (hosts === undefined || request.isIgnored || !['error', 'aborted'].includes(requestOutcome(request))) return;
    for (const host of hosts) host.noteFailedRequest(request);
  }
}
