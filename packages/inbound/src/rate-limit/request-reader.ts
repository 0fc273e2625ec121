import type { Events, LimitSettings } from '@muruna/core';
import type { Request, Response } from 'express';
import { contextOf } from '../request/incoming-request.ts';
import { checkAmount } from './checks.ts';
import { ClientReader } from './client-reader.ts';
import type { Demand } from './limiter.ts';
import { andThen, type MaybeAsync } from './maybe-async.ts';
import { type PerRequest, type RateLimitOptions, titleOf } from './options.ts';

/** Works out a request's client, limit and cost. It waits only for an option that returns a promise. */
export class RequestReader {
  readonly #options: RateLimitOptions;
  readonly #title: string;
  readonly #clients: ClientReader;

  constructor(options: RateLimitOptions, events: Events) {
    this.#options = options;
    this.#title = titleOf(options);
    this.#clients = new ClientReader(this.#title, options, events);
  }

  read(req: Request, res: Response, settings: LimitSettings): MaybeAsync<Demand> {
    return andThen(this.#clients.read(req, res), (client) =>
      andThen(settings.limit ?? this.#ask('limit', req, res), (limit) =>
        andThen(settings.cost ?? this.#ask('cost', req, res), (cost) => {
          const request = contextOf(res);
          const hasDeadline = request !== undefined && request.deadlineAt < Infinity;
          const timeLeftMs = hasDeadline ? request.deadlineAt - request.runtime.clock.now() : Infinity;
          return { client, cost, limit, timeLeftMs, label: this.#clients.labelOf(req, res) };
        }),
      ),
    );
  }

  #ask(setting: 'limit' | 'cost', req: Request, res: Response): MaybeAsync<number> {
    const give = this.#options[setting] as PerRequest<unknown>;
    return andThen(give(req, res), (amount) => checkAmount(this.#title, setting, amount));
  }
}
