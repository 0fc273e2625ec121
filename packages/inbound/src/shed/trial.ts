import { QueueEvidence, type Sample } from './queue-evidence.ts';

/** Each group takes at least this many requests, and all that start within this time. */
const GROUP_SIZE = 8;
const GROUP_MS = 100;

/**
 * Finds out whether less concurrency gives lower latency. One group of requests starts at the present concurrency, and
 * the next at half of it. They are compared only when all have ended, since the quick ones end first.
 */
export class Trial {
  running = 0;
  readonly concurrency: number;
  readonly #evidence = new QueueEvidence();
  #fullGroups = 0;
  #groupSize = 0;
  #groupStartedAt = 0;
  /** The mean concurrency that the first group saw. It is far below `concurrency` if a backlog has just finished. */
  #met = 0;

  constructor(concurrency: number) {
    this.concurrency = concurrency;
  }

  get limit(): number {
    return this.#fullGroups === 0 ? this.concurrency : Math.min(this.#met, this.concurrency) / 2;
  }

  get hasEnded(): boolean {
    return this.#fullGroups === 2 && this.running === 0;
  }

  get hasHelped(): boolean {
    return this.#evidence.followsConcurrency;
  }

  /** Takes a request that is starting, unless both groups are full. */
  enrol(now: number, inFlight: number): Trial | undefined {
    if (this.#fullGroups === 2) return undefined;
    if (this.#groupSize++ === 0) this.#groupStartedAt = now;
    if (this.#fullGroups === 0) this.#met += (inFlight - this.#met) / this.#groupSize;
    if (this.#groupSize >= GROUP_SIZE && now - this.#groupStartedAt >= GROUP_MS) {
      this.#fullGroups++;
      this.#groupSize = 0;
    }
    this.running++;
    return this;
  }

  add(route: object, sample: Sample): void {
    this.#evidence.add(route, sample);
  }
}
