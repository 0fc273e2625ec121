import {
  type CONCURRENCY_LIMIT_SETTINGS,
  type ConcurrencyLimitGuard,
  type ConcurrencyLimitSettings,
  type ConcurrencyLimitStatus,
  type Named,
  noPlace,
  type Options,
  type PlaceStore,
  type Runtime,
  setting,
  type TopReport,
} from '@muruna/core';
import type { Request, RequestHandler, Response } from 'express';
import { setRetryAfter } from '../errors/problem.ts';
import { dropAbandoned, markRefused } from '../errors/refused-by.ts';
import { Callers } from '../rate-limit/callers.ts';
import { checkAmount } from '../rate-limit/checks.ts';
import { ClientReader } from '../rate-limit/client-reader.ts';
import { exposeHeaders } from '../rate-limit/cross-origin.ts';
import type { CLIENT_OPTIONS, PerRequest } from '../rate-limit/options.ts';
import { sendOverLimit, sendUnchecked } from '../rate-limit/refusal.ts';
import { giveBack, stackOf, waitForOthersMs } from '../rate-limit/stack.ts';
import { exchangeOf } from '../request/exchange.ts';

const MAX_RUNNING = 100_000;

/** Nobody knows when a slot will be free. */
const RETRY_AFTER_MS = 1000;

export const CONCURRENCY_LIMIT_OPTIONS = {
  /** Requests that one client may have in progress, over all instances. */
  limit: setting.orCallback<number, PerRequest<number>>(
    setting.count(0, 1_000_000),
    'a whole number from 0 to 1,000,000',
  ),
};

export interface ConcurrencyLimitOptions
  extends Named,
    Omit<Options<typeof CONCURRENCY_LIMIT_SETTINGS>, 'limit'>,
    Options<typeof CONCURRENCY_LIMIT_OPTIONS>,
    Options<typeof CLIENT_OPTIONS> {}

export class ConcurrencyLimit implements ConcurrencyLimitGuard {
  readonly kind = 'concurrencyLimit';
  readonly name: string;
  settings: ConcurrencyLimitSettings;
  readonly #options: ConcurrencyLimitOptions;
  readonly #runtime: Runtime;
  readonly #store: PlaceStore;
  readonly #title: string;
  readonly #clients: ClientReader;
  readonly #callers: Callers;
  readonly #seen = Symbol('muruna.concurrencyLimit');
  #running = 0;

  constructor(
    options: ConcurrencyLimitOptions,
    settings: ConcurrencyLimitSettings,
    runtime: Runtime,
    store: PlaceStore,
  ) {
    this.name = options.name;
    this.settings = settings;
    this.#options = options;
    this.#runtime = runtime;
    this.#store = store;
    this.#title = `concurrencyLimit "${options.name}"`;
    this.#clients = new ClientReader(this.#title, options, runtime);
    this.#callers = new Callers(runtime.clock);
  }

  configure(settings: ConcurrencyLimitSettings): void {
    this.settings = settings;
  }

  status(): ConcurrencyLimitStatus {
    return { running: this.#running, sharedCount: this.#clients.sharedCount };
  }

  top(): TopReport {
    return this.#callers.top(this.settings);
  }

  readonly middleware: RequestHandler = async (req, res, next) => {
    // A request that meets this limit twice holds one slot.
    const { state } = exchangeOf(res, req);
    if (state[this.#seen]) return next();
    state[this.#seen] = true;
    res.locals ??= {};
    const { settings } = this;
    try {
      if (!(await this.#admit(req, res, settings))) return;
    } catch (error) {
      if (settings.mode === 'enforce')
        return next(error || new Error(`${this.#title}: one of its option functions threw, but gave no error.`));
      this.#runtime.events.emit('warning', { message: `${this.#title}: a request could not be counted.`, error });
    }
    next();
  };

  /** Says whether the request goes on. If not, it has been answered. */
  async #admit(req: Request, res: Response, settings: ConcurrencyLimitSettings): Promise<boolean> {
    const { kind, name } = this;
    const client = await this.#clients.read(req, res);
    const { digest } = client;
    const exchange = exchangeOf(res, req);
    exchange.client = digest;
    const plan =
      settings.limit ?? checkAmount(this.#title, 'limit', await (this.#options.limit as PerRequest<number>)(req, res));
    const limit = this.#callers.quotaOf(client, plan, settings);
    const rule = { scope: `concurrency:${name}`, limit, onStoreFailure: settings.onStoreFailure };
    const place = this.#running < MAX_RUNNING ? await this.#store.take(digest, rule) : noPlace('none');
    const isEnforced = settings.mode === 'enforce';
    const refusal = place.source === 'none' ? 'unavailable' : 'refused';
    const verdict = place.isAllowed ? 'allowed' : isEnforced ? refusal : 'observed';
    const caller = { client, limit: plan, label: this.#clients.labelOf(req, res) };
    this.#callers.record(caller, verdict === 'refused' || verdict === 'observed');
    this.#runtime.events.emit('concurrencyLimit', { name, verdict, client: digest });

    if (res.closed || res.writableEnded) {
      if (place.isAllowed) place.release();
      if (isEnforced && !res.writableEnded) dropAbandoned(res, { kind, name });
      return !isEnforced;
    }
    if (place.isAllowed) {
      this.#running++;
      exchange.onceEnded(this.#runtime.clock, settings.maxAbandonedMs, () => {
        this.#running--;
        exchange.finishAfter(place.release());
      });
    } else if (isEnforced) {
      this.#refuse(req, res, digest, refusal);
    }
    return place.isAllowed || !isEnforced;
  }

  #refuse(req: Request, res: Response, digest: string, refusal: 'refused' | 'unavailable'): void {
    const { kind, name } = this;
    const stack = stackOf(res);
    markRefused(res, { kind, name });
    if (req.headers.origin !== undefined) exposeHeaders(res, 'Retry-After');
    setRetryAfter(res, Math.max(RETRY_AFTER_MS, waitForOthersMs(stack, digest)));
    giveBack(res, stack, digest);
    if (refusal === 'unavailable') sendUnchecked(res);
    else sendOverLimit(res, 429, name, 'Too many of your requests are in progress. Wait for one to end.');
  }
}
