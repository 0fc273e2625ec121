/** Work that starts its own successor, as a polling job does, would otherwise be nested without end. */
const MAX_DEPTH = 32;

/** The writes that one request, or one attempt of a policy, has made through clients and policies. */
export class Writes {
  /** An attempt at a write has started. */
  hasStarted = false;
  /** Until this time, the request may start no write: it has been declared safe to run again. */
  forbiddenUntil = -Infinity;
  readonly outermost: Writes;
  #parent: Writes | undefined;
  readonly #siblings: readonly Writes[] | undefined;
  #count = 0;
  #unrepeatableCount = 0;

  /** What is counted here is counted in `parent` too. `siblings` are those of all the attempts of one call. */
  constructor(parent?: Writes, siblings?: readonly Writes[]) {
    this.#parent = parent;
    this.#siblings = siblings;
    this.outermost = parent === undefined ? this : parent.outermost;
    let distant = parent;
    for (let depth = 1; distant !== undefined && depth < MAX_DEPTH; depth++) distant = distant.#parent;
    if (distant !== undefined && distant !== this.outermost) distant.#parent = this.outermost;
  }

  /** A write has succeeded, may have, or is still open. */
  get mayHaveApplied(): boolean {
    return this.#count > 0;
  }

  /** One of those would apply twice if it were sent again. */
  get hasUnrepeatable(): boolean {
    return this.#unrepeatableCount > 0;
  }

  /** Another attempt at the same work has made such a write. */
  get wouldRepeat(): boolean {
    return this.#siblings?.some((other) => other !== this && other.hasUnrepeatable) || !!this.#parent?.wouldRepeat;
  }

  /** 1 when a write's call begins, and -1 when it has ended with nothing applied. */
  count(change: 1 | -1, isRepeatable: boolean): void {
    this.#count += change;
    if (!isRepeatable) this.#unrepeatableCount += change;
    this.#parent?.count(change, isRepeatable);
  }

  noteStart(): void {
    this.hasStarted = true;
    this.#parent?.noteStart();
  }
}
