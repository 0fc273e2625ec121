import { type DependencyActivity, type Runtime, repeat, systemClock, TimeoutError } from '@muruna/core';
import { Tally } from './tally.ts';
import { SAMPLE_MS, Traffic } from './traffic.ts';

const DEPENDENCY_COUNTS = ['calls', 'failed', 'rejected', 'retries', 'hedges', 'timeouts', 'fallbacks'] as const;

/** The timer runs more often than samples are due, so that each lands close to its boundary. */
const TICK_MS = 250;

/** What has been happening lately, for people who have no dashboards. */
export class Activity {
  readonly traffic = new Traffic();
  readonly client = new Map<string, Tally<keyof DependencyActivity>>();
  readonly policy = new Map<string, Tally<keyof DependencyActivity>>();
  readonly limit = new Map<string, Tally<'allowed' | 'refused' | 'observed'>>();
  readonly shed = new Map<string, Tally<'admitted' | 'shed'>>();
  readonly stop: () => void;
  #sampledAt = boundary();

  constructor({ events }: Runtime) {
    events.on('guard', ({ kind, name }) => {
      if (kind === 'client' || kind === 'policy') this[kind].set(name, new Tally(DEPENDENCY_COUNTS));
      else if (kind === 'limit') this.limit.set(name, new Tally(['allowed', 'refused', 'observed']));
      else if (kind === 'shed') this.shed.set(name, new Tally(['admitted', 'shed']));
    });
    events.on('request', (request) => this.traffic.record(request));
    events.on('attempt', ({ dependency, number, isHedge, error }) => {
      const totals = number > 1 || error !== undefined ? this[dependency.kind].get(dependency.name)?.totals : undefined;
      if (totals === undefined) return;
      if (number > 1) totals[isHedge ? 'hedges' : 'retries']++;
      if (error instanceof TimeoutError) totals.timeouts++;
    });
    events.on('call', ({ dependency, result, servedFrom }) => {
      const totals = this[dependency.kind].get(dependency.name)?.totals;
      if (totals === undefined) return;
      totals.calls++;
      if (result === 'failure') totals.failed++;
      else if (result === 'rejected') totals.rejected++;
      if (servedFrom !== undefined) totals.fallbacks++;
    });
    events.on('limit', ({ name, verdict }) => {
      const totals = this.limit.get(name)?.totals;
      const isAllowed = verdict === 'allowed' || verdict === 'delayed';
      if (totals !== undefined) totals[isAllowed ? 'allowed' : verdict === 'observed' ? 'observed' : 'refused']++;
    });
    events.on('shed', ({ name, verdict }) => {
      const totals = this.shed.get(name)?.totals;
      if (totals !== undefined) totals[verdict === 'admitted' ? 'admitted' : 'shed']++;
    });
    this.stop = repeat(systemClock, TICK_MS, () => this.#sampleIfDue());
  }

  #sampleIfDue(): void {
    const at = boundary();
    if (at === this.#sampledAt) return;
    this.#sampledAt = at;
    this.traffic.sample(at);
    for (const tallies of [this.client, this.policy, this.limit, this.shed]) {
      for (const tally of tallies.values()) tally.sample();
    }
  }
}

function boundary(): number {
  return Math.floor(systemClock.epochMs() / SAMPLE_MS) * SAMPLE_MS;
}
