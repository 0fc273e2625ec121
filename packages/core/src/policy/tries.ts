import type { Result } from './failure-spread.ts';
import type { Part, Place } from './place.ts';

/** A try is a call let past an open breaker to test another endpoint, item or caller. Each part can save up this many. */
const BURST = 5;
const REFUSALS_PER_TRY = 100;
const MAX_VALUES = 1000;

/** Each part has its own tries, so that a dead key with many callers does not use up those of other keys. */
interface Allowance {
  readonly part: Part;
  /** Whether each value's latest call succeeded. Undefined where it failed before the latest probe. */
  readonly works: Map<string | undefined, boolean | undefined>;
  left: number;
}

/** Lets a call past an open breaker if its endpoint, item or caller works, or has not been tried yet. */
export class Tries {
  readonly #allowances: Allowance[];
  #isUnreachable = false;

  constructor(across: readonly Part[], evidence: Result[]) {
    const failures = evidence.filter(({ isFailure }) => isFailure);
    // Where nearly every failure came from a new caller or item, the next new one will fail too.
    const repeats = (part: Part): boolean =>
      failures.length - new Set(failures.map(({ place }) => place[part])).size > 1;
    this.#allowances = across
      .filter((part) => part === 'endpoint' || repeats(part))
      .map((part) => ({ part, works: new Map(), left: BURST }));
    for (const result of evidence) this.record(result);
  }

  admits(place: Place): boolean {
    return (
      !this.#isUnreachable && this.#allowances.some((each) => each.works.get(place[each.part]) || hasTry(each, place))
    );
  }

  /** Spends a try for each untried part. The function that it returns gives them back. */
  take(place: Place): () => void {
    const paying = this.#allowances.filter((each) => hasTry(each, place));
    earn(paying, -1);
    return () => earn(paying, 1);
  }

  noteRefusal(): void {
    earn(this.#allowances, 1 / REFUSALS_PER_TRY);
  }

  record({ place, isFailure, isGeneral }: Result): void {
    this.#isUnreachable = isGeneral;
    for (const { part, works } of this.#allowances) {
      if (works.size >= MAX_VALUES) works.clear();
      works.set(place[part], !isFailure);
    }
  }

  /** What failed before may have recovered, and a busy part that is still broken would take every probe. */
  forgetFailures(): void {
    for (const { works } of this.#allowances)
      for (const [value, isWorking] of works) if (!isWorking) works.set(value, undefined);
  }
}

/** The last try is kept for a value that has never been tried. Otherwise busy, broken ones would use every try. */
function hasTry({ part, works, left }: Allowance, place: Place): boolean {
  return works.get(place[part]) === undefined && left >= (works.has(place[part]) ? 2 : 1);
}

function earn(allowances: Allowance[], tries: number): void {
  for (const allowance of allowances) allowance.left = Math.min(BURST, allowance.left + tries);
}
