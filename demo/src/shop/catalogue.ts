import { setTimeout as sleep } from 'node:timers/promises';

const PRICES = { kettle: 30, teapot: 24, mug: 8, tray: 15 };
const CONNECTIONS = 2;
const QUERY_MS = 20;

export type Product = keyof typeof PRICES;

export const PRODUCTS = Object.keys(PRICES) as Product[];

/** The most searches a second that one instance's database can do. */
export const SEARCH_CAPACITY = (CONNECTIONS * 1000) / QUERY_MS;

export function priceOf(items: readonly Product[]): number {
  return items.reduce((sum, item) => sum + PRICES[item], 0);
}

/** Stands in for a database behind a small pool of connections. */
export class Catalogue {
  readonly #waiting: (() => void)[] = [];
  readonly #connections: number;
  #busy = 0;

  constructor(connections: number = CONNECTIONS) {
    this.#connections = connections;
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  async search(text: string): Promise<Product[]> {
    if (this.#busy < this.#connections) this.#busy++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    await sleep(QUERY_MS);
    const next = this.#waiting.shift();
    if (next === undefined) this.#busy--;
    else next();
    return PRODUCTS.filter((product) => product.includes(text));
  }
}
