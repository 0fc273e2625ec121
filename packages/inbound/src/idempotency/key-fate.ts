import { cureFor, type Write, type Writes } from '@muruna/core';
import type { Response } from 'express';
import { exchangeOf } from '../request/exchange.ts';
import { contextOf } from '../request/incoming-request.ts';
import { FINAL_ADVICE, isFailure } from './final-failure.ts';
import type { KeyOwner } from './keys.ts';
import type { Rerun } from './options.ts';
import type { StoredReply } from './stored-reply.ts';

const UNSENT_HINT =
  "This failure is final for its idempotency key, though Muruna saw no write. If the handler writes only through clients and policies, set rerun: 'unsent' to let a retry run.";

function finalBecauseOf(write: Write): string {
  return `This failure is final for its idempotency key. ${cureFor(write)}`;
}

/** How long a request may not write once its key is freed. Not for ever: a timer that it started may go on to do other work. */
const WRITES_BANNED_MS = 300_000;

const KEY_FREED = 'its request has failed, and its idempotency key was freed for a retry';

/** By guard: a request can pass through several `idempotency()`, and through one more than once. */
const fatesByResponse = new WeakMap<Response, Map<object, KeyFate>>();

function fatesOf(res: Response): KeyFate[] {
  return [...(fatesByResponse.get(res)?.values() ?? [])];
}

export function holdsKeyOf(guard: object, res: Response): boolean {
  return fatesByResponse.get(res)?.has(guard) ?? false;
}

/** Lets this request's key run again, instead of storing the reply. Call it before replying, if nothing was done. */
export function releaseIdempotencyKey(res: Response): void {
  for (const fate of fatesOf(res)) fate.release();
}

/** A problem's detail, followed by what the caller should do if the problem is going to be stored. */
export function withFinalAdvice(res: Response, status: number, detail: string): string {
  return fatesOf(res).some((fate) => fate.declareFinal(status)) ? `${detail} ${FINAL_ADVICE}` : detail;
}

/** Decides whether one request's reply is stored, or its key is freed. */
export class KeyFate {
  /** What has been written since the key was claimed. Earlier middleware runs for a replay too. */
  readonly writes: Writes;
  readonly #owner: KeyOwner;
  readonly #res: Response;
  readonly #rerun: Rerun | ((status: number) => boolean);
  readonly #earlierRefusal: unknown;
  #isReleased = false;
  #isDeclaredFinal = false;

  /** `rerun` can be a function that says whether a reply with that status frees the key. */
  constructor(guard: KeyOwner, res: Response, rerun: Rerun | ((status: number) => boolean)) {
    this.writes = exchangeOf(res).writes.fromNow();
    this.#owner = guard;
    this.#res = res;
    this.#rerun = rerun;
    this.#earlierRefusal = exchangeOf(res).refusedBy;
    fatesByResponse.set(res, (fatesByResponse.get(res) ?? new Map()).set(guard, this));
  }

  /** The handler said that it did nothing, or a later limit or shed rejected the request. */
  get isReleased(): boolean {
    const { refusedBy } = exchangeOf(this.#res);
    return this.#isReleased || (refusedBy !== undefined && refusedBy !== this.#earlierRefusal);
  }

  /** By `markFailed()`. */
  get isFreedByMark(): boolean {
    return this.#owner.options.rerun === 'failed' && exchangeOf(this.#res).isMarkedFailed;
  }

  release(): void {
    this.#isReleased = true;
  }

  /** Whether a reply with this status is a failure that will be stored. Once it is, `rerun` cannot free the key. */
  declareFinal(status: number): boolean {
    const isFinal = isFailure(status) && !this.isFreedBy({ status });
    this.#isDeclaredFinal ||= isFinal;
    const request = contextOf(this.#res);
    if (!isFinal || status < 500 || request === undefined) return isFinal;
    const write = this.writes.unrepeatable;
    if (this.#rerun === 'never' && !this.writes.mayHaveApplied) request.hint = UNSENT_HINT;
    else if (this.#rerun === 'unsent' && write) request.hint = finalBecauseOf(write);
    return true;
  }

  /** Tells the operator, in the request's log line if that is still to be written. */
  explainFinal(write: Write, howToFree: string | undefined): void {
    const message = `${finalBecauseOf(write)} To free the key: ${howToFree}`;
    const request = contextOf(this.#res);
    if (request?.status === 0 && !request.isIgnored) request.hint = message;
    else this.#owner.runtime.events.emit('warning', { message });
  }

  isFreedBy({ status, lost }: Pick<StoredReply, 'status' | 'lost'>): boolean {
    const { hasThrown, hasEndedWell } = exchangeOf(this.#res);
    if (this.isReleased || this.isFreedByMark) return true;
    if (typeof this.#rerun === 'function') return this.#rerun(status);
    if (this.#isDeclaredFinal || this.#rerun === 'never') return false;
    if (this.#rerun === 'failed') return status >= 500 || (lost === 'unfinished' && !hasEndedWell);
    // Without an error, the handler of an unfinished reply may still be running, and may yet write.
    const hasFailed = lost === 'unfinished' ? hasThrown : status >= 500;
    if (!hasFailed || this.writes.mayHaveApplied) return false;
    // Timeout middleware can answer while the handler goes on, and its write would then be made by the retry too.
    const { clock } = this.#owner.runtime;
    const bannedUntil = clock.now() + WRITES_BANNED_MS;
    exchangeOf(this.#res).writes.ban(() => (clock.now() < bannedUntil ? KEY_FREED : undefined));
    return true;
  }
}
