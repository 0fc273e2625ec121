import {
  type Caller,
  type Clock,
  type ConcurrencyLimitSettings,
  digestIn,
  type LimitSettings,
  quotaOf,
  TopClients,
  type TopReport,
} from '@muruna/core';
import type { Client } from '../clients/client.ts';

type Settings = LimitSettings | ConcurrencyLimitSettings;

/** Who calls one limit, and how much each of them is allowed. */
export class Callers {
  readonly #top: TopClients;
  readonly #clientsCalled: (text: string) => Client[];
  /** The `perClient` setting, by digest. */
  readonly #ownLimits = new Map<string, number>();
  #ownLimitsFrom: Settings['perClient'] | undefined;

  constructor(clock: Clock, clientsCalled: (text: string) => Client[]) {
    this.#top = new TopClients(clock);
    this.#clientsCalled = clientsCalled;
  }

  record(caller: Caller, isRefused: boolean): void {
    this.#top.record(caller, isRefused);
  }

  top(settings: Settings): TopReport {
    return this.#top.report((digest, plan) => this.quotaOf(digest, plan, settings));
  }

  quotaOf(digest: string, plan: number, settings: Settings): number {
    return this.ownLimitOf(digest, settings) ?? quotaOf(settings, plan);
  }

  ownLimitOf(digest: string, { perClient }: Settings): number | undefined {
    if (perClient !== this.#ownLimitsFrom) {
      this.#ownLimitsFrom = perClient;
      this.#ownLimits.clear();
      for (const [handle, limit] of Object.entries(perClient))
        for (const client of this.meantBy(handle)) this.#ownLimits.set(client.digest, limit);
    }
    return this.#ownLimits.size === 0 ? undefined : this.#ownLimits.get(digest);
  }

  /** The clients that an operator may mean by an address, a key or a handle. A handle does not give the key. */
  meantBy(text: string): Client[] {
    const digest = digestIn(text);
    return digest === undefined ? this.#clientsCalled(text) : [{ key: text, digest }];
  }
}
