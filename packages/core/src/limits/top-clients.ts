import type { Clock } from '../time/clock.ts';
import { type ClientTally, FrequentClients } from './frequent-clients.ts';
import { handleOfKey } from './handle.ts';

const PERIOD_MS = 60_000;
export const TOP_SPAN_MS: number = 5 * PERIOD_MS;

/** For the ranking of current traffic: a request loses two thirds of its weight in this time. */
const FADE_MS = 5000;

/** Clients kept from a period that has ended: enough for every client with 0.5% of its requests. */
const KEPT_CLIENTS = 256;

/** Rows in each of an instance's two rankings. More than is shown, because instances' rankings differ. */
const REPORTED_CLIENTS = 30;

/** Counts are never too high. Among very many clients they can be a little low. */
export interface TopClient {
  /** Its handle: an address, or `key:` and a digest. */
  readonly client: string;
  readonly label: string | null;
  readonly requests: number;
  /** In observe mode, those that would have been. */
  readonly refused: number;
  /** What `limit` gave for it. */
  readonly plan: number;
  /** Its limit now. */
  readonly quota: number;
}

/** One limit's traffic in the last minutes, with its busiest and most refused clients. */
export interface TopReport {
  readonly requests: number;
  readonly refused: number;
  readonly clients: readonly TopClient[];
  /** Missing from 0.2.0. */
  readonly now?: CallingNow;
}

/** About the last five seconds' requests, and the client that sent most of them. */
export interface CallingNow {
  readonly requests: number;
  readonly busiest: Pick<TopClient, 'client' | 'label' | 'requests' | 'quota'> | undefined;
}

/** Who made a request. */
export interface Caller {
  readonly client: { readonly key: string; readonly digest: string };
  /** The client's plan. */
  readonly limit: number;
  /** Asked for only when the client may be listed. */
  readonly label?: (() => string | undefined) | undefined;
}

interface Period {
  readonly startedAt: number;
  readonly requests: FrequentClients;
  readonly refused: FrequentClients;
  weight: number;
}

/** Adds up rows of the same client. The last one's plan and quota stand. */
export function sumByClient(rows: readonly TopClient[]): TopClient[] {
  const sums = new Map<string, TopClient>();
  for (const row of rows) {
    const { requests = 0, refused = 0, label = null } = sums.get(row.client) ?? {};
    const counts = { requests: requests + row.requests, refused: refused + row.refused };
    sums.set(row.client, { ...row, ...counts, label: row.label ?? label });
  }
  return [...sums.values()];
}

export function ranked(rows: readonly TopClient[], by: 'requests' | 'refused', size: number): TopClient[] {
  return rows
    .filter((row) => row[by] > 0)
    .sort((a, b) => b[by] - a[by])
    .slice(0, size);
}

/** Who has been calling one limit in this process. It keeps no key but an address. */
export class TopClients {
  readonly #clock: Clock;
  /** Oldest first. */
  #periods: Period[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  record(caller: Caller, isRefused: boolean): void {
    const now = this.#clock.now();
    const period = this.#currentPeriod(now);
    const weight = Math.exp((now - period.startedAt) / FADE_MS);
    period.weight += weight;
    count(period.requests, caller).weight += weight;
    if (isRefused) count(period.refused, caller);
  }

  report(quotaFor: (client: Caller['client'], plan: number) => number): TopReport {
    const periods = this.#recentPeriods();
    const rowsOf = (period: Period, by: 'requests' | 'refused'): TopClient[] =>
      [...period[by].tallies()].flatMap(({ digest, handle: client, label = null, count, plan }) =>
        client
          ? {
              client,
              label,
              requests: 0,
              refused: 0,
              [by]: count,
              plan,
              quota: quotaFor({ key: client, digest }, plan),
            }
          : [],
      );
    const rows = sumByClient(
      periods.flatMap((period) => [...rowsOf(period, 'refused'), ...rowsOf(period, 'requests')]),
    );
    const top = new Set([...ranked(rows, 'requests', REPORTED_CLIENTS), ...ranked(rows, 'refused', REPORTED_CLIENTS)]);
    return {
      requests: periods.reduce((sum, { requests }) => sum + requests.total, 0),
      refused: periods.reduce((sum, { refused }) => sum + refused.total, 0),
      // A client can stand out among the refused, and yet be too light to be kept among all.
      clients: [...top].map((row) => ({ ...row, requests: Math.max(row.requests, row.refused) })),
      now: this.#callingNow(periods, rows),
    };
  }

  #callingNow(periods: readonly Period[], rows: readonly TopClient[]): CallingNow {
    const weights = new Map<string | undefined, number>();
    let requests = 0;
    for (const period of periods) {
      const fade = Math.exp((period.startedAt - this.#clock.now()) / FADE_MS);
      requests += period.weight * fade;
      for (const { handle, weight } of period.requests.tallies())
        weights.set(handle, (weights.get(handle) ?? 0) + weight * fade);
    }
    const now = rows.map((row) => ({ ...row, requests: Math.round(weights.get(row.client) ?? 0) }));
    const [first] = ranked(now, 'requests', 1);
    const busiest = first && { client: first.client, label: first.label, requests: first.requests, quota: first.quota };
    return { requests: Math.round(requests), busiest };
  }

  #currentPeriod(now: number): Period {
    const latest = this.#periods.at(-1);
    if (latest !== undefined && now - latest.startedAt < PERIOD_MS) return latest;
    latest?.requests.keep(KEPT_CLIENTS);
    latest?.refused.keep(KEPT_CLIENTS);
    const period = { startedAt: now, requests: new FrequentClients(), refused: new FrequentClients(), weight: 0 };
    this.#periods = [...this.#recentPeriods(), period];
    return period;
  }

  #recentPeriods(): Period[] {
    return this.#periods.filter(({ startedAt }) => this.#clock.now() - startedAt < TOP_SPAN_MS);
  }
}

function count(table: FrequentClients, { client, limit, label }: Caller): ClientTally {
  const tally: ClientTally = table.add(client.digest, limit);
  // In a flood of keys nearly all are seen once, and naming them would cost more than counting them.
  if (tally.handle !== undefined || (tally.missed > 0 && tally.count === 1)) return tally;
  tally.handle = handleOfKey(client.key, client.digest);
  tally.label = label?.();
  return tally;
}
