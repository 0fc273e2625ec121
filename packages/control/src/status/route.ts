import { type Clock, type Harm, type HarmKind, isError, type RequestRecord, type RouteReport } from '@muruna/core';
import { LONG_MS } from '../verdict/doubts.ts';
import { percentile, stepOf } from './latencies.ts';
import { type Counts, Tally } from './tally.ts';
import { UsualWait } from './usual-wait.ts';

const MAX_HARMS = 8;
const MAX_TYPE = 100;

/** Never its message, which may quote a caller's input. */
function errorTypeOf({ error, status }: RequestRecord): string {
  const name = isError(error) && error.constructor?.name;
  return typeof name === 'string' && name !== '' ? name.slice(0, MAX_TYPE) : `status ${status}`;
}

/** The last minute of one route or operation. */
export class Route {
  readonly name: string;
  readonly usual = new UsualWait();
  readonly #operation: string | undefined;
  /** `requests`, `long`, `blockedMs`, and each harm as its kind, a space and its cause. */
  readonly #counts: Tally;
  readonly #latencies: Tally<number>;
  readonly #errors: Tally;
  #latestId: string | null = null;
  #harmedId: string | null = null;
  #failedId: string | null = null;

  constructor(clock: Clock, name: string, operation?: string) {
    this.name = name;
    this.#operation = operation;
    this.#counts = new Tally(clock);
    this.#latencies = new Tally(clock);
    this.#errors = new Tally(clock);
  }

  noteRequest(request: RequestRecord, latencyMs: number | undefined, blockedMs: number, now: number): void {
    this.#latestId = request.correlationId;
    this.#counts.add('requests', 1, now);
    if (latencyMs !== undefined) this.#latencies.add(stepOf(latencyMs), 1, now);
    if (blockedMs > 0) this.#counts.add('blockedMs', blockedMs, now);
  }

  noteHarm(request: RequestRecord, kind: HarmKind, cause: string): void {
    this.#counts.add(`${kind} ${cause}`);
    // Everyday denials would hide the request that is worth looking up.
    if (kind !== 'denied') this.#harmedId = request.correlationId;
    if (kind !== 'failed') return;
    this.#errors.add(errorTypeOf(request));
    this.#failedId = request.correlationId;
  }

  noteUnharmed(waitedMs: number): void {
    if (waitedMs > LONG_MS) this.#counts.add('long');
  }

  /** Enough to choose which routes to report, at less cost than a report. */
  rank(): { trouble: number; requests: number } {
    const { requests = 0, long: _, ...troubles } = this.#counts.lastMinute();
    return { trouble: Object.values(troubles).reduce((a, b) => a + b, 0), requests };
  }

  /** `stuck` are its requests that have waited too long. */
  report(stuck: readonly { cause: string; waitedMs: number; correlationId: string }[] = []): RouteReport {
    const { requests = 0, long, blockedMs: _, ...counts } = this.#counts.lastMinute();
    const lately = this.#counts.lately();
    const courseOf = (key: string): Harm['course'] =>
      this.#counts.course((sample: Counts) => ({ all: sample.requests ?? 0, bad: sample[key] ?? 0 }));
    const harms = Object.entries(counts).map(([key, count]): Harm => {
      const [, kind, cause] = /^(\w+) (.*)/s.exec(key) as unknown as [string, HarmKind, string];
      return { kind, cause, count, lately: lately[key] ?? 0, course: courseOf(key) };
    });
    for (const cause of new Set(stuck.map((each) => each.cause))) {
      const count = stuck.filter((each) => each.cause === cause).length;
      harms.push({ kind: 'stuck', cause, count, lately: count });
    }
    const exampleId = harms.every(({ kind }) => kind === 'denied') ? this.#latestId : this.#harmedId;
    const latencies = this.#latencies.lastMinute();
    const [commonest] = Object.entries(this.#errors.lastMinute()).sort((a, b) => b[1] - a[1]);
    return {
      route: this.name,
      operation: this.#operation,
      requests,
      lately: lately.requests ?? 0,
      p50Ms: percentile(latencies, 0.5),
      p99Ms: percentile(latencies, 0.99),
      isNew: this.usual.ms === undefined || undefined,
      long: long && !courseOf('long')?.hasEnded ? long : undefined,
      longestMs: stuck.reduce((longest, { waitedMs }) => Math.max(longest, waitedMs), 0),
      blockedMs: lately.blockedMs,
      error: commonest && { type: commonest[0], count: commonest[1] },
      correlationId: commonest ? this.#failedId : (stuck[0]?.correlationId ?? exampleId),
      harms: harms.sort((a, b) => b.lately - a.lately || b.count - a.count).slice(0, MAX_HARMS),
    };
  }
}
