import { randomUUID } from 'node:crypto';
import {
  ConfigError,
  IDEMPOTENCY_KEY_HEADER,
  type IdempotencyOutcome,
  type IdempotencyRule,
  type IdempotencyStore,
  type Lease,
  OUTAGE_HEADER,
  type Runtime,
  resolve,
  SAFE_METHODS,
  StoreUnavailableError,
  type TransactionalStore,
} from '@muruna/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { sendProblem, setRetryAfter } from '../errors/problem.ts';
import { markRefused } from '../errors/refused-by.ts';
import { exchangeOf } from '../request/exchange.ts';
import { contextOf } from '../request/incoming-request.ts';
import { type Content, contentOf } from './content.ts';
import { fingerprintOf, parseKey, recordKey } from './identity.ts';
import { holdsKeyOf, releaseIdempotencyKey } from './key-fate.ts';
import type { KeyOwner, Keys } from './keys.ts';
import { LeasedKeys } from './leased-keys.ts';
import { IDEMPOTENCY_OPTIONS, type IdempotencyOptions } from './options.ts';
import { isCutOff } from './peek-body.ts';
import { REFUSALS, type RefusalName } from './refusals.ts';
import { replayReply, sendLostReply } from './stored-reply.ts';
import { TransactionKeys } from './transaction-keys.ts';
import { UnreadBodies } from './unread-bodies.ts';

/** NaN is no name: `Number()` gives it for every missing ID, so all such callers would share their keys. */
function isName(value: unknown): boolean {
  return typeof value === 'string' ? value !== '' : Number.isFinite(value);
}

/** Express does not treat `undefined` or 'route' as an error, and would run the handler without a key. */
function asError(thrown: unknown): unknown {
  return thrown && typeof thrown === 'object'
    ? thrown
    : new Error(`idempotency(): scope, key or fingerprint threw ${String(thrown)}.`);
}

/** Runs each keyed request once, and replays its reply. */
export class Idempotency implements KeyOwner {
  readonly kind = 'idempotency';
  readonly name: string;
  readonly options: IdempotencyOptions;
  readonly rule: IdempotencyRule;
  readonly maxBodyBytes: number;
  readonly runtime: Runtime;
  readonly #keys: Keys;
  readonly #unreadBodies = new UnreadBodies();

  constructor(options: IdempotencyOptions, runtime: Runtime, store: IdempotencyStore | TransactionalStore) {
    const { name } = options;
    const { ttlMs, leaseMs, maxKeys, maxBodyBytes } = resolve(IDEMPOTENCY_OPTIONS, options);
    this.maxBodyBytes = maxBodyBytes;
    this.name = name;
    this.options = options;
    this.rule = { scope: `idempotency:${name}`, ttlMs, leaseMs, maxKeys, allowsTakeover: options.rerun === 'failed' };
    this.runtime = runtime;
    this.#keys = 'begin' in store ? new TransactionKeys(this, store) : new LeasedKeys(this, store);
  }

  get heldKeys(): number {
    return this.#keys.held;
  }

  get fullness(): number | undefined {
    return this.#keys.fullness;
  }

  close(): Promise<void> {
    return this.#keys.close();
  }

  report(outcome: IdempotencyOutcome): void {
    this.runtime.events.emit('idempotency', { name: this.name, outcome });
  }

  readonly middleware: RequestHandler = (req, res, next) => {
    if (SAFE_METHODS.has(req.method) || holdsKeyOf(this, res)) return next();
    const { key: chosen, required = chosen !== undefined } = this.options;
    const admitChosen = async (): Promise<void> => {
      const key = await chosen?.(req);
      if (isName(key)) return this.#admit(req, res, next, String(key));
      return required ? this.#refuse(res, 'unnamed') : this.#admitWithoutKey(res, next);
    };
    if (chosen !== undefined) return this.#handleErrors(admitChosen(), res, next);

    const header = req.get(IDEMPOTENCY_KEY_HEADER);
    if (header === undefined && required) return this.#refuse(res, 'missing');
    if (header === undefined) return this.#handleErrors(this.#admitWithoutKey(res, next), res, next);
    const key = parseKey(header);
    if (key === undefined) return this.#refuse(res, 'malformed');
    this.#handleErrors(this.#admit(req, res, next, key), res, next);
  };

  #handleErrors(admission: Promise<void>, res: Response, next: NextFunction): void {
    admission.catch((error: unknown) => {
      if (error instanceof StoreUnavailableError) this.#refuse(res, 'unavailable', error);
      else next(asError(error));
    });
  }

  async #admitWithoutKey(res: Response, next: NextFunction): Promise<void> {
    const grant = this.#keys.grantWithoutKey?.();
    if (grant === undefined) next();
    else if (!res.headersSent) grant.hold(res, next);
  }

  async #admit(req: Request, res: Response, next: NextFunction, key: string): Promise<void> {
    const { scope, fingerprint: chosen } = this.options;
    const caller = await scope(req);
    if (!isName(caller)) {
      throw new ConfigError(
        `idempotency "${this.name}": scope named no caller. Put your authentication before idempotency(), and return the caller's ID from scope.`,
      );
    }
    const reserve = this.#unreadBodies.reserverFor(String(caller), res);
    const content: Content = chosen === undefined ? await contentOf(req, reserve) : { value: await chosen(req) };
    if ('refusal' in content) return this.#refuse(res, content.refusal);
    const fingerprint = fingerprintOf(req, content.value);
    if (fingerprint === undefined) return this.#refuse(res, 'deepBody');

    const lease: Lease = {
      rule: this.rule,
      key: recordKey(String(caller), req, key),
      caller: String(caller),
      fingerprint,
      owner: randomUUID(),
    };
    const claim = await this.#keys.claim(lease);
    if (claim.state === 'done') {
      this.report('replayed');
      if (!res.headersSent) await replayReply(req, res, claim.reply);
    } else if (claim.state === 'abandoned') {
      this.report('abandoned');
      const request = contextOf(res);
      if (request && claim.howToFree)
        request.hint = `An earlier request with this idempotency key crashed, and may have sent a write. To let a retry run: ${claim.howToFree}`;
      if (!res.headersSent) sendLostReply(res, claim.state);
    } else if (claim.state !== 'claimed') {
      this.#refuse(res, claim.state);
    } else if (res.headersSent || (content.isPeeked && isCutOff(req))) {
      // Meanwhile something else, such as a timeout, has answered, or the caller has disconnected and its unread body is lost.
      this.report('released');
      claim.giveBack();
    } else {
      this.report('executed');
      claim.hold(res, next);
    }
  }

  #refuse(res: Response, name: RefusalName, error?: StoreUnavailableError): void {
    const { outcome, isTemporary, ...problem } = REFUSALS[name];
    this.report(outcome);
    if (res.headersSent) return;
    exchangeOf(res).error = error;
    markRefused(res, { kind: this.kind, name: this.name });
    releaseIdempotencyKey(res);
    if (isTemporary) setRetryAfter(res, error?.retryAfterMs ?? 1000);
    if (problem.code === 'STORE_UNAVAILABLE') res.setHeader(OUTAGE_HEADER, 'false');
    sendProblem(res, problem);
  }
}
