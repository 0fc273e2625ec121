import type { Range, Values } from '../prometheus/client.ts';

const DAY_MS = 86_400_000;

/** With less, what happens every day cannot be told from what happened once. */
export const MIN_HISTORY_MS: number = 1.5 * DAY_MS;

/** The lower of the two middle values, or 0 for none. */
function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[(numbers.length - 1) >> 1] ?? 0;
}

/** Some of a range's steps, and figures over only those. */
export class Period {
  readonly stepMs: number;
  readonly #range: Range;
  readonly #steps: readonly number[];

  constructor(range: Range, steps: readonly number[] = [...Array(range.steps).keys()]) {
    this.stepMs = range.stepMs;
    this.#range = range;
    this.#steps = steps;
  }

  get steps(): number {
    return this.#steps.length;
  }

  get durationMs(): number {
    return this.steps * this.stepMs;
  }

  get lastStep(): number | undefined {
    return this.#steps.at(-1);
  }

  where(isKept: (step: number) => boolean): Period {
    return new Period(this.#range, this.#steps.filter(isKept));
  }

  /**
   * Leaves out the steps at which `trouble` is over twice a usual day's worst plus `margin`, or over `ceiling`.
   * So trouble that comes on most days stays in. The steps on each side go too, as they hold an incident's ends.
   */
  withoutIncidents(trouble: Values, margin: number, ceiling = Infinity): Period {
    const threshold = Math.min(ceiling, 2 * median(this.#days().map((day) => day.max(trouble))) + margin);
    return this.where((step) => [step - 1, step, step + 1].every((near) => (trouble[near] ?? 0) <= threshold));
  }

  /** Whether it holds on more than half of the days, and on two at least. */
  onMostDays(holds: (day: Period) => boolean): boolean {
    const days = this.#days();
    return days.filter(holds).length > Math.max(1, days.length / 2);
  }

  sum(values: Values): number {
    return Math.round(this.#pick(values).reduce((sum, value) => sum + value, 0));
  }

  max(values: Values): number {
    return Math.max(0, ...this.#pick(values));
  }

  #pick(values: Values): number[] {
    return this.#steps.map((step) => values[step] ?? 0);
  }

  #days(): Period[] {
    const dayOf = (step: number): number => Math.floor((step * this.stepMs) / DAY_MS);
    return [...new Set(this.#steps.map(dayOf))].map((day) => this.where((step) => dayOf(step) === day));
  }
}
