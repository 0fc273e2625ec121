import type { Response } from 'express';
import { exchangeOf } from '../request/exchange.ts';
import { contextOf } from '../request/incoming-request.ts';
import { FINAL_ADVICE, isFailure } from './final-failure.ts';
import type { Rerun } from './options.ts';
import type { StoredReply } from './stored-reply.ts';

const UNSENT_HINT =
  "This failure is final for its idempotency key, though no write was sent. If every effect of the handler goes through a client or policy, rerun: 'unsent' lets a retry run.";

/** Not for ever, because a timer that was started in the request may outlive it. */
const WRITES_FORBIDDEN_MS = 300_000;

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
  readonly #res: Response;
  readonly #rerun: Rerun;
  readonly #earlierRefusal: unknown;
  #isReleased = false;
  #isDeclaredFinal = false;

  constructor(guard: object, res: Response, rerun: Rerun) {
    this.#res = res;
    this.#rerun = rerun;
    this.#earlierRefusal = exchangeOf(res).refusedBy;
    fatesByResponse.set(res, (fatesByResponse.get(res) ?? new Map()).set(guard, this));
  }

  release(): void {
    this.#isReleased = true;
  }

  /** Whether a reply with this status is a failure that will be stored. `rerun` does not take a yes back. */
  declareFinal(status: number): boolean {
    const isFinal = isFailure(status) && !this.isFreedBy({ status });
    this.#isDeclaredFinal ||= isFinal;
    const request = contextOf(this.#res);
    if (isFinal && status >= 500 && request?.mayHaveWritten === false) request.hint = UNSENT_HINT;
    return isFinal;
  }

  isFreedBy({ status, lost }: Pick<StoredReply, 'status' | 'lost'>): boolean {
    // A limit or a shed further in answered in the handler's place, so the request has not run.
    const { refusedBy: refusal, hasThrown, hasEndedWell } = exchangeOf(this.#res);
    if (this.#isReleased || (refusal !== undefined && refusal !== this.#earlierRefusal)) return true;
    if (this.#isDeclaredFinal || this.#rerun === 'never') return false;
    if (this.#rerun === 'failed') return status >= 500 || (lost === 'unfinished' && !hasEndedWell);
    // Without an error, the handler of an unfinished reply may still be running, and may yet write.
    const request = contextOf(this.#res);
    const hasFailed = lost === 'unfinished' ? hasThrown : status >= 500;
    if (!hasFailed || request?.mayHaveWritten !== false) return false;
    // Timeout middleware can answer while the handler goes on, and its write would then be made by the retry too.
    request.writes.forbiddenUntil = request.runtime.clock.now() + WRITES_FORBIDDEN_MS;
    return true;
  }
}
