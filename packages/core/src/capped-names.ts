import { FrequentClients } from './limits/frequent-clients.ts';
import type { Clock } from './time/clock.ts';

/** The label of every name past the cap. */
export const OTHER_NAME = 'other';
export const MAX_NAME_LENGTH = 100;

const PRINTABLE = /^[\p{L}\p{M}\p{N} _.,:/@#[\]-]+$/u;
const ADMIT_EVERY_MS = 60_000;
const MIN_USES = 5;

/**
 * Turns names that outsiders can choose into labels. A name keeps its label for the life of the process. The first
 * names seen fill half of the cap. After that, the most used name without a label gets one each minute. So a flood of
 * made-up names leaves room for real ones that come later.
 */
export class CappedNames {
  readonly #max: number;
  readonly #clock: Clock;
  /** Each name to itself, so that all its uses share one string, which is quick to look up. */
  readonly #placed = new Map<string, string>();
  #waiting = new FrequentClients();
  #nextAdmissionAt: number | undefined;

  constructor(max: number, clock: Clock) {
    this.#max = max;
    this.#clock = clock;
  }

  /** Counts one use of `name`. */
  labelFor(name: string): string {
    const placed = this.#placed;
    const known = placed.get(name);
    if (known !== undefined) return known;
    if (placed.size >= this.#max || name.length > MAX_NAME_LENGTH || !PRINTABLE.test(name)) return OTHER_NAME;
    if (placed.size < this.#max / 2) placed.set(name, name);
    else this.#wait(name);
    return placed.has(name) ? name : OTHER_NAME;
  }

  #wait(name: string): void {
    const now = this.#clock.now();
    const own = this.#waiting.add(name, 0);
    this.#nextAdmissionAt ??= now + ADMIT_EVERY_MS;
    if (now < this.#nextAdmissionAt || own.count < MIN_USES) return;
    const mostUsed = [...this.#waiting.tallies()].reduce((a, b) => (b.count > a.count ? b : a));
    this.#placed.set(mostUsed.digest, mostUsed.digest);
    this.#waiting = new FrequentClients();
    this.#nextAdmissionAt = undefined;
  }
}
