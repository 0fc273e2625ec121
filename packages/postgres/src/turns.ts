import { type Alarms, FairQueue, type RequestContext, StoreUnavailableError } from '@muruna/core';

/** On whose behalf work runs. */
export interface Claimant {
  readonly request: RequestContext | undefined;
  /** The request's client, or the job. Empty outside both. */
  readonly caller: string;
}

export function claimantOf(request: RequestContext | undefined): Claimant {
  return { request, caller: request === undefined ? '' : request.client || `job ${request.correlationId}` };
}

export interface Claim {
  readonly claimant: Claimant;
  /** One owner never gets every slot. Work with no owner can. */
  readonly owner: object | string | undefined;
  /** Counted apart from the owner's statements, since a transaction may be waiting for one of them. */
  readonly isTransaction?: boolean;
}

/** With fewer slots, one kept for others would halve what one owner can do. */
const MIN_PLACES_TO_KEEP_ONE = 3;

/** Who holds the slots, and who is next. Callers take turns. */
export class Turns<T extends Claim> {
  readonly waiting = new FairQueue<T>();
  readonly holders = new Set<T>();

  /** Takes the claim that gets one of `size` slots now, if any does. */
  next(size: number): T | undefined {
    const free = size - this.holders.size;
    if (free <= 0) return undefined;
    const [first] = this.holders;
    const isOfFirst = (claim: T): boolean =>
      claim.owner === first?.owner && claim.isTransaction === first?.isTransaction;
    const isLastKept =
      free === 1 && size >= MIN_PLACES_TO_KEEP_ONE && first?.owner && [...this.holders].every(isOfFirst);
    return isLastKept ? this.waiting.takeIf((claim) => !isOfFirst(claim)) : this.waiting.take();
  }
}

const MAX_HANDLERS_WAITING = 10_000;

interface Handler extends Claim {
  end?(isAdmitted: boolean): void;
}

/**
 * The slots of handlers that hold a connection for as long as they run. They wait here and not in a policy, whose
 * bulkhead they would fill. Taking a slot returns the function that frees it.
 */
export class HandlerPlaces {
  readonly #turns = new Turns<Handler>();
  readonly #size: () => number;
  readonly #alarms: Alarms;

  constructor(size: () => number, alarms: Alarms) {
    this.#size = size;
    this.#alarms = alarms;
  }

  get waiting(): number {
    return this.#turns.waiting.size;
  }

  tryTake(claimant: Claimant): (() => void) | undefined {
    const handler = this.#join(claimant);
    this.#turns.waiting.delete(handler);
    return this.#turns.holders.has(handler) ? () => this.#giveBack(handler) : undefined;
  }

  take(claimant: Claimant, waitMs: number): Promise<() => void> {
    const { waiting, holders } = this.#turns;
    return new Promise((resolve, reject) => {
      const handler = this.#join(claimant);
      const giveBack = (): void => this.#giveBack(handler);
      if (holders.has(handler)) return resolve(giveBack);
      const refuse = (): void => {
        waiting.delete(handler);
        reject(new StoreUnavailableError("running requests hold the pool's connections"));
      };
      const alarm = this.#alarms.after(waitMs, refuse);
      handler.end = (isAdmitted) => {
        this.#alarms.clear(alarm);
        if (isAdmitted) resolve(giveBack);
        else refuse();
      };
      if (waiting.size > MAX_HANDLERS_WAITING) (waiting.excessOver(claimant.caller) ?? handler).end?.(false);
    });
  }

  #join(claimant: Claimant): Handler {
    const handler = { claimant, owner: claimant.caller };
    this.#turns.waiting.add(handler, claimant.caller);
    this.#admit();
    return handler;
  }

  #giveBack(handler: Handler): void {
    this.#turns.holders.delete(handler);
    this.#admit();
  }

  #admit(): void {
    for (let next = this.#turns.next(this.#size()); next; next = this.#turns.next(this.#size())) {
      this.#turns.holders.add(next);
      next.end?.(true);
    }
  }
}
