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
  SAFE_METHODS,
  StoreUnavailableError,
  type Timer,
} from '@muruna/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { contextOf } from '../incoming-request.ts';
import { onceClosed } from '../pipelining.ts';
import { sendProblem, setRetryAfter } from '../problem.ts';
import { markRefused } from '../refused-by.ts';
import { type Content, contentOf } from './content.ts';
import { markFinalWhen } from './final-failure.ts';
import { HeldKey } from './held-key.ts';
import { fingerprintOf, parseKey, recordKey } from './identity.ts';
import { holdsKeyOf, KeyFate, releaseIdempotencyKey } from './key-fate.ts';
import type { IdempotencyOptions } from './options.ts';
import { isCutOff } from './peek-body.ts';
import { REFUSALS, type RefusalName } from './refusals.ts';
import { ReplyRecorder } from './reply-recorder.ts';
import { encodeReply, replayReply, type StoredReply, sendLostReply } from './stored-reply.ts';
import { UnusedClaims } from './unused-claims.ts';

/** A handler that has not ended its reply this long after the connection closed is taken never to. */
const UNFINISHED_AFTER_MS = 300_000;

/** NaN is what `Number()` makes of every missing ID. */
function isName(value: unknown): boolean {
  return typeof value === 'string' ? value !== '' : Number.isFinite(value);
}

/** To Express, nothing or 'route' is no error, and the request would go on unguarded. */
function asError(thrown: unknown): unknown {
  return thrown && typeof thrown === 'object' ? thrown : new Error(`idempotency(): ${String(thrown)} was thrown.`);
}

/** Runs each keyed request once, and replays its reply. */
export class Idempotency {
  readonly kind = 'idempotency';
  readonly name: string;
  readonly #held = new Set<HeldKey>();
  readonly #options: IdempotencyOptions;
  readonly #rule: IdempotencyRule;
  readonly #runtime: Runtime;
  readonly #store: IdempotencyStore;
  readonly #unused: UnusedClaims;
  #isClosed = false;
  #hasWarnedOfNoContext = false;

  constructor(options: IdempotencyOptions, runtime: Runtime, store: IdempotencyStore) {
    const { name, ttlMs = 86_400_000, leaseMs = 10_000, maxKeys = 1_000_000 } = options;
    this.name = name;
    this.#options = options;
    this.#rule = { scope: `idempotency:${name}`, ttlMs, leaseMs, maxKeys, allowsTakeover: options.rerun === 'failed' };
    this.#runtime = runtime;
    this.#store = store;
    this.#unused = new UnusedClaims(store, runtime.clock);
  }

  /** Requests that are running, or whose reply is not stored yet. */
  get heldKeys(): number {
    return this.#held.size;
  }

  get fullness(): number | undefined {
    return this.#store.fullness?.(this.#rule);
  }

  /** Gives replies that are on their way to the store a last try. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#unused.close(), ...[...this.#held].map((held) => held.abandon())]);
  }

  readonly middleware: RequestHandler = (req, res, next) => {
    if (SAFE_METHODS.has(req.method) || holdsKeyOf(this, res)) return next();
    const { key: chosen, required = chosen !== undefined } = this.#options;
    const admitChosen = async (): Promise<void> => {
      const key = await chosen?.(req);
      if (isName(key)) return this.#admit(req, res, next, String(key));
      return required ? this.#refuse(res, 'unnamed') : next();
    };
    if (chosen !== undefined) return this.#handleErrors(admitChosen(), res, next);

    const header = req.get(IDEMPOTENCY_KEY_HEADER);
    if (header === undefined) return required ? this.#refuse(res, 'missing') : next();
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

  async #admit(req: Request, res: Response, next: NextFunction, key: string): Promise<void> {
    const { scope, fingerprint: chosen } = this.#options;
    const caller = await scope(req);
    if (!isName(caller)) {
      throw new ConfigError(`idempotency "${this.name}": scope named no caller. Authenticate the request before it.`);
    }
    const content: Content = chosen === undefined ? await contentOf(req) : { value: await chosen(req) };
    if ('refusal' in content) return this.#refuse(res, content.refusal);
    const fingerprint = fingerprintOf(req, content.value);
    if (fingerprint === undefined) return this.#refuse(res, 'deepBody');

    const lease: Lease = {
      rule: this.#rule,
      key: recordKey(String(caller), req, key),
      caller: String(caller),
      fingerprint,
      owner: randomUUID(),
    };
    const claim = await this.#store.claim(lease).catch((error: unknown) => {
      this.#unused.add(lease);
      throw error;
    });
    if (claim.state === 'done') {
      this.#report('replayed');
      if (!res.headersSent) await replayReply(req, res, claim.reply);
    } else if (claim.state === 'abandoned') {
      this.#report('abandoned');
      if (!res.headersSent) sendLostReply(res, claim.state);
    } else if (claim.state !== 'claimed') {
      this.#refuse(res, claim.state);
    } else if (res.headersSent || (content.isPeeked && isCutOff(req))) {
      // Meanwhile something else, such as a timeout, has answered, or the body has gone with its caller.
      this.#report('released');
      this.#unused.add(lease);
    } else {
      this.#report('executed');
      this.#hold(res, lease);
      next();
    }
  }

  #hold(res: Response, lease: Lease): void {
    const { clock } = this.#runtime;
    const held = new HeldKey(lease, this.#store, clock);
    this.#held.add(held);
    const { rerun = 'never' } = this.#options;
    const fate = new KeyFate(this, res, rerun);
    const request = contextOf(res);
    request?.shield();
    if (request === undefined && rerun === 'unsent') this.#warnOfNoContext();

    let timer: Timer | undefined;
    let hasReply = false;
    const recorder = new ReplyRecorder(res, this.#options.maxBodyBytes ?? 1024 * 1024, (reply) => {
      hasReply = true;
      timer?.cancel();
      this.#save(held, fate.isFreedBy(reply) ? undefined : reply);
    });
    markFinalWhen(res, (status) => fate.declareFinal(status));
    // With pipeline() and compression, one more listener would set off Node.js's leak warning.
    if (res.getMaxListeners() > 0) res.setMaxListeners(res.getMaxListeners() + 1);
    onceClosed(res, () => {
      // Compression further in writes nothing to a closed connection, so the reply would never be recorded.
      if (!res.headersSent) res.req.headers['accept-encoding'] = 'identity';
      recorder.onClosed();
      // Express closes the connection when a handler fails halfway through its reply.
      if (contextOf(res)?.error !== undefined) recorder.giveUp();
      if (hasReply) return;
      timer = clock.setTimer(() => recorder.giveUp(), UNFINISHED_AFTER_MS);
      timer.keepAlive(false);
    });
  }

  #warnOfNoContext(): void {
    if (this.#hasWarnedOfNoContext) return;
    this.#hasWarnedOfNoContext = true;
    const message = `idempotency "${this.name}": rerun: 'unsent' cannot see what a request sent, so every failure is stored. Mount resilience.middleware() before it.`;
    this.#runtime.events.emit('warning', { message });
  }

  #save(held: HeldKey, reply: StoredReply | undefined): void {
    if (reply === undefined) this.#report('released');
    else if (reply.lost === 'oversized') this.#report('oversized');
    this.#held.add(held);
    held.settle(reply && encodeReply(reply), (isSaved) => {
      this.#held.delete(held);
      if (isSaved || reply === undefined) return;
      this.#report('unsaved');
      const message = `idempotency "${this.name}" could not store a reply, so its request may have run twice.`;
      this.#runtime.events.emit('warning', { message });
    });
    if (this.#isClosed) void held.abandon();
  }

  #refuse(res: Response, name: RefusalName, error?: Error): void {
    const { outcome, isTemporary, ...problem } = REFUSALS[name];
    this.#report(outcome);
    if (res.headersSent) return;
    const request = contextOf(res);
    if (request !== undefined) request.error = error;
    markRefused(res, { kind: this.kind, name: this.name });
    releaseIdempotencyKey(res);
    if (isTemporary) setRetryAfter(res, 1000);
    if (name === 'unavailable') res.setHeader(OUTAGE_HEADER, 'false');
    sendProblem(res, problem);
  }

  #report(outcome: IdempotencyOutcome): void {
    this.#runtime.events.emit('idempotency', { name: this.name, outcome });
  }
}
