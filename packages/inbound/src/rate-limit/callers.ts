import {
  bitsOf,
  type Caller,
  type Clock,
  type ConcurrencyLimitSettings,
  digestIn,
  type LimitSettings,
  quotaOf,
  TopClients,
  type TopReport,
  UNKNOWN_ADDRESS,
} from '@muruna/core';
import type { Client } from '../clients/client.ts';

type Settings = LimitSettings | ConcurrencyLimitSettings;

/** Who calls one limit, and how much each of them is allowed. */
export class Callers {
  readonly #top: TopClients;
  #ownLimits = new OwnLimits({});

  constructor(clock: Clock) {
    this.#top = new TopClients(clock);
  }

  record(caller: Caller, isRefused: boolean): void {
    this.#top.record(caller, isRefused);
  }

  top(settings: Settings): TopReport {
    return this.#top.report((client, plan) => this.quotaOf(client, plan, settings));
  }

  quotaOf(client: Client, plan: number, settings: Settings): number {
    return this.ownLimits(settings).of(client) ?? quotaOf(settings, plan);
  }

  ownLimits({ perClient }: Settings): OwnLimits {
    if (perClient !== this.#ownLimits.perClient) this.#ownLimits = new OwnLimits(perClient);
    return this.#ownLimits;
  }
}

/** The `perClient` setting, whose names are handles. */
class OwnLimits {
  readonly perClient: Settings['perClient'];
  readonly #byDigest = new Map<string, number>();
  readonly #networks: [bits: string, limit: number][] = [];
  readonly #tables = new Map<number, { limits: Map<string, number>; lengths: number[] }>();

  constructor(perClient: Settings['perClient']) {
    this.perClient = perClient;
    for (const [handle, limit] of Object.entries(perClient)) {
      const [digest, bits] = [digestIn(handle), bitsOf(handle)];
      if (digest !== undefined) this.#byDigest.set(digest, limit);
      if (bits !== undefined) this.#networks.push([bits, limit]);
    }
  }

  /** An IPv6 client is a whole subnet, so a limit on any address inside it applies to the client. */
  of({ key, digest }: Client): number | undefined {
    if (key === UNKNOWN_ADDRESS && this.perClient[key] !== undefined) return this.perClient[key];
    const bits = this.#networks.length === 0 ? undefined : bitsOf(key);
    return this.#byDigest.get(digest) ?? (bits === undefined ? undefined : this.covering(bits, bits.length));
  }

  /** The limit of the narrowest subnet that holds `bits`, once all have been cut to `clientLength` digits. */
  covering(bits: string, clientLength = Infinity): number | undefined {
    let table = this.#tables.get(clientLength);
    if (table === undefined) {
      const limits = new Map(this.#networks.map(([network, limit]) => [network.slice(0, clientLength), limit]));
      table = { limits, lengths: [...new Set([...limits.keys()].map(({ length }) => length))].sort((a, b) => b - a) };
      this.#tables.set(clientLength, table);
    }
    const { limits, lengths } = table;
    return limits.get(bits.slice(0, lengths.find((length) => limits.has(bits.slice(0, length))) ?? 0));
  }
}
