import { type Guard, type Runtime, repeat, systemClock } from '@muruna/core';
import { DESCRIPTORS } from '../kinds/kinds.ts';
import { Tally } from './tally.ts';
import { SAMPLE_MS, Traffic } from './traffic.ts';

/** The timer runs more often than samples are due, so that each is taken close to its time. */
const TICK_MS = 250;

/** What has been happening lately, for people who have no dashboards. */
export class Activity {
  readonly traffic = new Traffic();
  readonly tallies = new Map<Guard, Tally>();
  readonly stop: () => void;
  #sampledAt = latestSampleTime();

  constructor({ events }: Runtime) {
    for (const [kind, { counts, count }] of DESCRIPTORS) {
      if (counts === undefined) continue;
      const byName = new Map<string, Tally>();
      events.on('guard', (guard) => {
        if (guard.kind !== kind) return;
        const tally = new Tally(counts);
        byName.set(guard.name, tally);
        this.tallies.set(guard, tally);
      });
      count?.(events, (name, counted) => byName.get(name)?.add(counted));
    }
    events.on('request', (request) => this.traffic.record(request));
    this.stop = repeat(systemClock, TICK_MS, () => this.#sampleIfDue());
  }

  #sampleIfDue(): void {
    const at = latestSampleTime();
    if (at === this.#sampledAt) return;
    this.#sampledAt = at;
    this.traffic.sample(at);
    for (const tally of this.tallies.values()) tally.sample();
  }
}

function latestSampleTime(): number {
  return Math.floor(systemClock.epochMs() / SAMPLE_MS) * SAMPLE_MS;
}
