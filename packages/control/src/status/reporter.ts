import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { InstanceReport, QueueGuard, RecentEvent, Runtime } from '@muruna/core';
import type { Ledger } from '../overrides/ledger.ts';
import { Activity } from './activity.ts';
import { keepRecentEvents } from './recent-events.ts';
import type { Tally } from './tally.ts';

/** Describes this instance. It must exist before any guard does. */
export class Reporter {
  readonly #id = `${hostname()}-${process.pid}-${randomBytes(2).toString('hex')}`;
  readonly #runtime: Runtime;
  readonly #ledger: Ledger;
  readonly #allowsFaults: boolean;
  readonly #startedAt: number;
  readonly #activity: Activity;
  readonly #events: readonly RecentEvent[];
  #policyFile: InstanceReport['policyFile'] = null;
  #isDraining = false;

  constructor(runtime: Runtime, ledger: Ledger, allowsFaults: boolean) {
    this.#runtime = runtime;
    this.#ledger = ledger;
    this.#allowsFaults = allowsFaults;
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
    const { guards, clock } = this.#runtime;
    const activity = this.#activity;
    return {
      id: this.#id,
      startedAt: this.#startedAt,
      reportedAt: clock.epochMs(),
      isDraining: this.#isDraining,
      allowsFaults: this.#allowsFaults,
      policyFile: this.#policyFile,
      dependencies: guards
        .of('client', 'policy')
        .map((guard) => ({ kind: guard.kind, ...describe(guard, activity[guard.kind]), ...guard.status() })),
      limits: guards.of('limit').map((guard) => ({ ...describe(guard, activity.limit), ...guard.status() })),
      sheds: guards.of('shed').map((guard) => ({ ...describe(guard, activity.shed), ...guard.status() })),
      queues: guards
        .of('queue')
        .map((queue) => ({ name: queue.name, depth: depthOf(queue), capacity: queue.capacity ?? null })),
      features: guards.of('feature').map(({ name, settings }) => ({ name, settings })),
      overrideIds: this.#ledger.active.map(({ id }) => id),
      traffic: activity.traffic.points,
      events: this.#events,
    };
  }

  close(): void {
    this.#activity.stop();
  }
}

function describe<Guard extends { name: string; settings: object }, Count extends string>(
  { name, settings }: Guard,
  tallies: Map<string, Tally<Count>>,
): { name: string; settings: Guard['settings']; lastMinute: Record<Count, number> } {
  return { name, settings, lastMinute: (tallies.get(name) as Tally<Count>).lastMinute() };
}

function depthOf(queue: QueueGuard): number | null {
  try {
    const depth: unknown = queue.depth();
    // Nobody awaits an async `depth`, so its rejection would end the process.
    if (depth instanceof Promise) depth.catch(() => undefined);
    return Number.isFinite(depth) ? (depth as number) : null;
  } catch {
    return null;
  }
}
