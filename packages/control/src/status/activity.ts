import { type Guard, type Runtime, repeat, systemClock } from '@muruna/core';
import { DESCRIPTORS } from '../kinds/kinds.ts';
import { RequestWaits } from './request-waits.ts';
import { Tally } from './tally.ts';
import { SAMPLE_MS, Traffic } from './traffic.ts';
import { UnguardedHosts } from './unguarded-hosts.ts';

/** The timer runs more often than samples are due, so that each is taken close to its time. */
const TICK_MS = 250;

/** What has been happening lately, for people who have no dashboards. */
export class Activity {
  readonly traffic = new Traffic();
  readonly requests: RequestWaits;
  readonly unguarded: UnguardedHosts;
  readonly stop: () => void;
  readonly #guards = new Map<Guard, { readonly tally: Tally; readonly watched: (() => object) | undefined }>();
  #sampledAt = latestSampleTime();

  constructor(runtime: Runtime) {
    const { events, requests, clock } = runtime;
    for (const [kind, { counts, count, trouble, watch }] of DESCRIPTORS) {
      if (counts === undefined) continue;
      const byName = new Map<string, Tally>();
      events.on('guard', (guard) => {
        if (guard.kind !== kind) return;
        const tally = new Tally(counts, trouble);
        byName.set(guard.name, tally);
        this.#guards.set(guard, { tally, watched: watch?.(guard as never, clock, (counted) => tally.add(counted)) });
      });
      count?.(events, (name, counted) => byName.get(name)?.add(counted));
    }
    events.on('request', (request) => this.traffic.record(request));
    this.requests = new RequestWaits(requests, clock, () => this.traffic.noteAbandoned());
    this.unguarded = new UnguardedHosts(runtime);
    this.stop = repeat(systemClock, TICK_MS, () => this.#sampleIfDue());
  }

  /** The fields that a guard's report has from here. */
  of(guard: Guard): object {
    const { tally, watched } = this.#guards.get(guard) ?? {};
    return { lastMinute: tally?.lastMinute(), course: tally?.course(), ...watched?.() };
  }

  #sampleIfDue(): void {
    const at = latestSampleTime();
    if (at === this.#sampledAt) return;
    this.#sampledAt = at;
    this.traffic.sample(at);
    this.unguarded.sample();
    for (const { tally } of this.#guards.values()) tally.sample();
  }
}

function latestSampleTime(): number {
  return Math.floor(systemClock.epochMs() / SAMPLE_MS) * SAMPLE_MS;
}
