import type { IdempotencyOutcome } from '@muruna/core';
import { type Problem, REDUCED_CAPACITY } from '../errors/problem.ts';
import { MAX_UNREAD_MIB } from './content.ts';

export type RefusalName =
  | 'missing'
  | 'unnamed'
  | 'malformed'
  | 'hiddenBody'
  | 'largeBody'
  | 'manyBodies'
  | 'cutBody'
  | 'deepBody'
  | 'running'
  | 'mismatch'
  | 'overShare'
  | 'unavailable';

interface Refusal extends Problem {
  readonly outcome: IdempotencyOutcome;
  /** The same request may succeed later, so it gets a `Retry-After`. */
  readonly isTemporary?: boolean;
}

export const REFUSALS: Record<RefusalName, Refusal> = {
  missing: {
    outcome: 'invalid',
    status: 400,
    code: 'IDEMPOTENCY_KEY_MISSING',
    detail: 'This request needs an Idempotency-Key header.',
  },
  unnamed: {
    outcome: 'invalid',
    status: 400,
    code: 'IDEMPOTENCY_KEY_MISSING',
    detail: 'This request lacks the ID that this route uses as its idempotency key.',
  },
  malformed: {
    outcome: 'invalid',
    status: 400,
    code: 'IDEMPOTENCY_KEY_INVALID',
    detail: 'Idempotency-Key must be 1 to 255 printable ASCII characters, bare or in double quotes.',
  },
  hiddenBody: {
    outcome: 'invalid',
    status: 415,
    code: 'IDEMPOTENCY_BODY_UNREAD',
    detail:
      'This body cannot be compared with a retry: it was read, but is not in req.body or req.files. Put idempotency() before what reads it, or give it a fingerprint.',
  },
  largeBody: {
    outcome: 'invalid',
    status: 413,
    code: 'IDEMPOTENCY_BODY_TOO_LARGE',
    detail: `A body over ${MAX_UNREAD_MIB} MiB cannot be compared unparsed. Put idempotency() after its parser, or give it a fingerprint.`,
  },
  manyBodies: {
    outcome: 'over_share',
    isTemporary: true,
    status: 503,
    type: REDUCED_CAPACITY,
    code: 'STORE_UNAVAILABLE',
    detail: 'Too many unparsed bodies are held in memory to compare this one, so this attempt was not run.',
  },
  cutBody: {
    outcome: 'invalid',
    status: 400,
    code: 'IDEMPOTENCY_BODY_UNREAD',
    detail: 'The connection closed before the body was read, so this attempt was not run.',
  },
  deepBody: {
    outcome: 'invalid',
    status: 400,
    code: 'IDEMPOTENCY_BODY_TOO_DEEP',
    detail: 'This body is nested too deeply to be compared with a retry.',
  },
  running: {
    outcome: 'in_flight',
    isTemporary: true,
    status: 409,
    code: 'IDEMPOTENCY_KEY_IN_FLIGHT',
    detail: 'A request with this Idempotency-Key is still running. Send it again, unchanged, after Retry-After.',
  },
  mismatch: {
    outcome: 'mismatch',
    status: 422,
    code: 'IDEMPOTENCY_KEY_REUSED',
    detail: 'This Idempotency-Key was used for a different request. Use a new key.',
  },
  overShare: {
    outcome: 'over_share',
    status: 429,
    code: 'IDEMPOTENCY_TOO_MANY_KEYS',
    detail: 'This caller holds too many idempotency keys, so this attempt was not run. Older ones must expire first.',
  },
  unavailable: {
    outcome: 'unavailable',
    isTemporary: true,
    status: 503,
    type: REDUCED_CAPACITY,
    code: 'STORE_UNAVAILABLE',
    detail: 'The Idempotency-Key cannot be checked for now, so this attempt was not run.',
  },
};
