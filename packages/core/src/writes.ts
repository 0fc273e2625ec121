/** Work that starts its own successor, as a polling job does, would otherwise be nested without end. */
const MAX_DEPTH = 32;

export interface Write {
  /** The name of its client or policy, or else its host. */
  readonly to: string;
  /** False if it would apply twice when the code that made it runs again. */
  readonly isRepeatable: boolean;
  /** No client or policy guards it: Muruna only saw it being sent. */
  readonly isWatched: boolean;
}

/** The log's advice when a write prevents a retry. */
export function cureFor({ to, isWatched }: Write): string {
  const cure = isWatched
    ? 'declare a client with that baseUrl and safeToRepeat: true'
    : "give the client's call safeToRepeat: true, or give the policy's work access: 'read'";
  return `A write to ${to} may have been sent. If it is safe to repeat, ${cure}.`;
}

/** A write that is counted, from its start. */
export interface CountedWrite {
  /** Resolves once the write may be sent, and rejects if it must not be. Undefined when there is nothing to wait for. */
  readonly marked: Promise<unknown> | undefined;
  /** To be called if it certainly did not apply. */
  takeBack(): void;
}

/** The attempts of one call. */
export interface Attempts {
  readonly writes: Writes[];
  /** Whether an unguarded write in one attempt prevents the next. */
  readonly countsWatched: boolean;
}

/** Gives the reason why no write may be sent at this moment, or undefined. */
export type Ban = () => string | Error | undefined;

/** The writes that one request, job, handler or attempt has made. */
export class Writes {
  /** An attempt at a write has started, through a client or a policy. */
  hasStarted = false;
  /** Called before an unrepeatable write is sent, to record it in a store that survives a crash. */
  mark: (() => Promise<void> | undefined) | undefined;
  readonly outermost: Writes;
  #parent: Writes | undefined;
  #follower: Writes | undefined;
  readonly #attempts: Attempts | undefined;
  #bans: Ban[] | undefined;
  #isDetached = false;
  #count = 0;
  #unrepeatableCount = 0;
  #latestUnrepeatable: Write | undefined;

  /** What is counted here is counted in `parent` too. */
  constructor(parent?: Writes, attempts?: Attempts) {
    this.#parent = parent;
    this.#attempts = attempts;
    attempts?.writes.push(this);
    this.outermost = parent === undefined ? this : parent.outermost;
    let distant = parent;
    for (let depth = 1; distant !== undefined && depth < MAX_DEPTH; depth++) distant = distant.#parent;
    if (distant !== undefined && distant !== this.outermost) distant.#parent = this.outermost;
  }

  /** For work that outlives its starter, such as a job. Its writes count in `parent`, whose bans do not reach it. */
  static detachedFrom(parent: Writes | undefined): Writes {
    const writes = new Writes(parent);
    writes.#isDetached = true;
    return writes;
  }

  /** Why a client, policy or guard must not send a write from here, if it must not. */
  get bannedBecause(): ReturnType<Ban> {
    const own = this.#bans?.map((ban) => ban()).find(Boolean);
    return own ?? (this.#isDetached ? undefined : this.#parent?.bannedBecause);
  }

  /** A write has succeeded, may have, or is still open. */
  get mayHaveApplied(): boolean {
    return this.#count > 0;
  }

  /** The latest unrepeatable write, if any such write may have applied. */
  get unrepeatable(): Write | undefined {
    return this.#unrepeatableCount > 0 ? this.#latestUnrepeatable : undefined;
  }

  /** Another attempt at the same work has made an unrepeatable write. */
  get wouldRepeat(): boolean {
    return this.#attempts?.writes.some((other) => other !== this && other.unrepeatable) || !!this.#parent?.wouldRepeat;
  }

  /** A record of only those writes that begin here from now on. */
  fromNow(): Writes {
    const later = new Writes();
    later.#follower = this.#follower;
    this.#follower = later;
    return later;
  }

  count(write: Write): CountedWrite {
    const records: Writes[] = [];
    for (let around: Writes | undefined = this; around !== undefined; around = around.#parent) {
      if (write.isWatched && around.#attempts?.countsWatched === false) continue;
      for (let record: Writes | undefined = around; record !== undefined; record = record.#follower) {
        record.#add(write, 1);
        records.push(record);
      }
    }
    const marks = write.isRepeatable ? [] : records.flatMap((record) => record.mark?.() ?? []);
    const marked = marks.length === 0 ? undefined : Promise.all(marks);
    // A watched write cannot wait, and a call may end before it does.
    marked?.catch(() => undefined);
    const takeBack = (): void => {
      for (const record of records.splice(0)) record.#add(write, -1);
    };
    return { marked, takeBack };
  }

  /** Stops the writes of code that runs on after its failure has been reported. */
  ban(ban: Ban): void {
    this.#bans = [...(this.#bans ?? []), ban];
  }

  noteStart(): void {
    this.hasStarted = true;
    this.#parent?.noteStart();
  }

  #add(write: Write, change: 1 | -1): void {
    this.#count += change;
    if (write.isRepeatable) return;
    this.#unrepeatableCount += change;
    if (change === 1) this.#latestUnrepeatable = write;
  }
}
