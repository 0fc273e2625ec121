import cluster from 'node:cluster';
import { hash, randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { GuardLists, InstanceReport, RecentEvent, Runtime, TopReport } from '@muruna/core';
import { DESCRIPTORS, KINDS, LIMIT_KINDS, TUNABLE_KINDS } from '../kinds/kinds.ts';
import { caveatsOf } from '../overrides/caveats.ts';
import type { Ledger } from '../overrides/ledger.ts';
import type { LiveSettings } from '../settings/live-settings.ts';
import { guardPath } from '../settings/paths.ts';
import { Activity } from './activity.ts';
import { memoryUse } from './memory.ts';
import { keepRecentEvents } from './recent-events.ts';
import { lateRoutes } from './routes.ts';

const MAX_VERSION = 100;

/** A report names the busiest callers only when this many requests have gone badly. */
const MANY_HARMED = 5;

/** Describes this instance. It must exist before any guard does. */
export class Reporter {
  readonly id: string = `${hostname()}-${process.pid}-${randomBytes(2).toString('hex')}`;
  /** A cluster's workers share a port, so they are drained together. */
  readonly servingName: string = cluster.isWorker ? `${hostname()}-${process.ppid}` : this.id;
  readonly #runtime: Runtime;
  readonly #ledger: Ledger;
  readonly #settings: LiveSettings;
  readonly #version: string | null;
  readonly #startedAt: number;
  readonly #activity: Activity;
  readonly #events: readonly RecentEvent[];
  #policyFile: InstanceReport['policyFile'] = null;
  #isDraining = false;

  constructor(runtime: Runtime, ledger: Ledger, settings: LiveSettings, version?: string) {
    this.#version = version ? String(version).slice(0, MAX_VERSION) : null;
    this.#runtime = runtime;
    this.#ledger = ledger;
    this.#settings = settings;
    this.#startedAt = runtime.clock.epochMs();
    this.#activity = new Activity(runtime);
    this.#events = keepRecentEvents(runtime);
    runtime.events.on('policyFile', ({ file, error }) => {
      this.#policyFile = { file, error: error ?? null };
    });
    runtime.events.on('shutdown', () => {
      this.#isDraining = true;
    });
  }

  report(): InstanceReport {
    const { active } = this.#ledger;
    const routes = this.#activity.routes.report();
    const { isDrained, takesRequests } = this.#runtime.serving;
    const report = {
      id: this.id,
      startedAt: this.#startedAt,
      reportedAt: this.#runtime.clock.epochMs(),
      isDraining: this.#isDraining,
      serving: { name: this.servingName, isDrained, takesRequests },
      allowsFaults: this.#settings.allowsFaults,
      policyFile: this.#policyFile,
      ...this.#guardsByList(),
      overrideIds: active.map(({ id }) => id),
      caveats: [],
      version: this.#version,
      memory: memoryUse(),
      freezesWhenIdle: process.env.AWS_LAMBDA_FUNCTION_NAME !== undefined,
      routes,
      callers: routes.some(({ harms, blockedMs }) => blockedMs || harms.some(({ lately }) => lately >= MANY_HARMED))
        ? Object.fromEntries(Object.entries(this.top()).map(([path, { now }]) => [path, now]))
        : undefined,
      lateRoutes: lateRoutes(routes),
      blockedMs: this.#activity.loop.blockedMs,
      pools: this.#runtime.guards.of('pool').map((pool) => ({ name: pool.name, ...pool.status() })),
      unguarded: this.#activity.unguarded
        .report()
        .map((each) => ({ ...each, bypasses: this.#settings.clientAt(each.host) })),
      traffic: this.#activity.traffic.points,
      events: this.#events,
    };
    return { ...report, caveats: caveatsOf(report, active) };
  }

  /** Who is calling each limit, by its path. */
  top(): Record<string, TopReport> {
    return Object.fromEntries(this.#runtime.guards.of(...LIMIT_KINDS).map((guard) => [guardPath(guard), guard.top()]));
  }

  /** With who is calling each limit, and what each dependency is called for. */
  detailedReport(): InstanceReport {
    const called = this.#runtime.guards
      .of('client', 'policy')
      .map((guard) => [guardPath(guard), guard.endpointNames().map(({ endpoint }) => endpoint)]);
    return { ...this.report(), top: this.top(), called: Object.fromEntries(called) };
  }

  /** Changes when something has happened that should be known even if this process dies now. */
  news(): string {
    const latestErrors = this.#activity.traffic.points.findLast(([, , errors]) => errors > 0);
    return JSON.stringify([this.guardsDigest(), this.#events.at(-1), latestErrors]);
  }

  /** The same for instances whose guards have the same names. */
  guardsDigest(): string {
    const names = this.#runtime.guards.of(...TUNABLE_KINDS).map(guardPath);
    return hash('sha1', JSON.stringify([this.#settings.allowsFaults, names.sort()]), 'base64url').slice(0, 8);
  }

  #guardsByList(): GuardLists {
    const lists: Record<string, object[]> = Object.fromEntries(DESCRIPTORS.map(([, { list }]) => [list, []]));
    for (const guard of this.#runtime.guards.of(...DESCRIPTORS.map(([kind]) => kind))) {
      const { list, status } = KINDS[guard.kind];
      const settings = 'settings' in guard ? guard.settings : undefined;
      lists[list]?.push({ name: guard.name, settings, ...this.#activity.of(guard), ...status?.(guard as never) });
    }
    return lists as unknown as GuardLists;
  }

  close(): void {
    this.#activity.loop.stop();
  }
}
