import { type Guard, type Runtime, systemClock } from '@muruna/core';
import { DESCRIPTORS } from '../kinds/kinds.ts';
import { SAMPLE_MS } from '../verdict/course.ts';
import { EventLoop } from './event-loop.ts';
import { Routes } from './routes.ts';
import { Tally } from './tally.ts';
import { Traffic } from './traffic.ts';
import { UnguardedHosts } from './unguarded-hosts.ts';

/** What has been happening lately, for people who have no dashboards. */
export class Activity {
  readonly traffic = new Traffic();
  readonly routes: Routes;
  readonly loop: EventLoop;
  readonly unguarded: UnguardedHosts;
  readonly #guards = new Map<Guard, () => object>();
  #sampledAt = latestSampleTime();

  constructor(runtime: Runtime) {
    const { events, clock } = runtime;
    for (const [kind, { counts, count, trouble, watch }] of DESCRIPTORS) {
      if (counts === undefined) continue;
      const byName = new Map<string, Tally>();
      events.on('guard', (guard) => {
        if (guard.kind !== kind) return;
        const tally = new Tally(clock, counts);
        byName.set(guard.name, tally);
        const watched = watch?.(guard as never, clock, (counted) => tally.add(counted));
        this.#guards.set(guard, () => ({
          lastMinute: tally.lastMinute(),
          course: trouble && tally.course(trouble),
          ...watched?.(),
        }));
      });
      count?.(events, (name, counted) => byName.get(name)?.add(counted));
    }
    events.on('request', (request) => this.traffic.record(request));
    this.loop = new EventLoop(clock, () => this.#sampleIfDue());
    this.routes = new Routes(runtime, this.loop, () => this.traffic.noteAbandoned());
    this.unguarded = new UnguardedHosts(runtime);
  }

  /** The fields that a guard's report has from here. */
  of(guard: Guard): object | undefined {
    return this.#guards.get(guard)?.();
  }

  #sampleIfDue(): void {
    const at = latestSampleTime();
    if (at === this.#sampledAt) return;
    this.#sampledAt = at;
    this.traffic.sample(at);
  }
}

function latestSampleTime(): number {
  return Math.floor(systemClock.epochMs() / SAMPLE_MS) * SAMPLE_MS;
}
