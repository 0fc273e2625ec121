interface Link<T> {
  readonly value: T;
  previous: Link<T> | undefined;
  next: Link<T> | undefined;
}

class List<T> {
  size = 0;
  first: Link<T> | undefined;
  last: Link<T> | undefined;

  insert(value: T, isFirst = false): Link<T> {
    const link = { value, previous: isFirst ? undefined : this.last, next: isFirst ? this.first : undefined };
    this.#join(link.previous, link);
    this.#join(link, link.next);
    this.size++;
    return link;
  }

  remove({ previous, next }: Link<T>): void {
    this.#join(previous, next);
    this.size--;
  }

  #join(earlier: Link<T> | undefined, later: Link<T> | undefined): void {
    if (earlier === undefined) this.first = later;
    else earlier.next = later;
    if (later === undefined) this.last = earlier;
    else later.previous = earlier;
  }
}

class Client<T> {
  readonly key: string;
  readonly items = new List<T>();
  turn: Link<Client<T>> | undefined;

  constructor(key: string) {
    this.key = key;
  }
}

interface Position<T> {
  readonly client: Client<T>;
  readonly inClient: Link<T>;
  readonly inArrivals: Link<T>;
}

/** A queue in which clients take turns. Every step but `takeIf` takes constant time, and only a client that is waiting is kept. */
export class FairQueue<T extends object> {
  readonly #positions = new Map<T, Position<T>>();
  readonly #arrivals = new List<T>();
  readonly #clients = new Map<string, Client<T>>();
  readonly #turns = new List<Client<T>>();
  /** The clients with two items or more, by how many they have. */
  readonly #bySize = new Map<number, Set<Client<T>>>();
  #largestSize = 1;

  get size(): number {
    return this.#arrivals.size;
  }

  /** How many items the client with most has, or 1 in an empty queue. */
  get largestSize(): number {
    return this.#largestSize;
  }

  sizeOf(key: string): number {
    return this.#clients.get(key)?.items.size ?? 0;
  }

  /** Oldest first. An item may be deleted on the way. */
  *[Symbol.iterator](): Generator<T> {
    for (let link = this.#arrivals.first; link !== undefined; link = link.next) yield link.value;
  }

  /** The newest item of the client with the most items. Undefined if one more item would give `key` as many. */
  excessOver(key: string): T | undefined {
    if (this.#largestSize <= this.sizeOf(key) + 1) return undefined;
    const [heaviest] = this.#bySize.get(this.#largestSize) ?? [];
    return heaviest?.items.last?.value;
  }

  /** A client with nothing waiting gets the last turn, or with `isNewestFirst` the next one. */
  add(item: T, key: string, isNewestFirst = false): void {
    const client = this.#clients.get(key) ?? new Client<T>(key);
    this.#clients.set(key, client);
    client.turn ??= this.#turns.insert(client, isNewestFirst);
    this.#positions.set(item, { client, inClient: client.items.insert(item), inArrivals: this.#arrivals.insert(item) });
    this.#resize(client, client.items.size - 1);
  }

  /** Takes the oldest or the newest item of the client whose turn it is. */
  take(isNewestFirst = false): T | undefined {
    const turn = this.#turns.first;
    if (turn === undefined) return undefined;
    const client = turn.value;
    return this.#serve(client, (isNewestFirst ? client.items.last : client.items.first) as Link<T>);
  }

  /** Like `take`, but passes over the items that may not go yet. They keep their places. */
  takeIf(mayGo: (item: T) => boolean): T | undefined {
    for (let turn = this.#turns.first; turn !== undefined; turn = turn.next) {
      for (let link = turn.value.items.first; link !== undefined; link = link.next) {
        if (mayGo(link.value)) return this.#serve(turn.value, link);
      }
    }
    return undefined;
  }

  delete(item: T): void {
    const position = this.#positions.get(item);
    if (position === undefined) return;
    const { client } = position;
    this.#positions.delete(item);
    this.#arrivals.remove(position.inArrivals);
    client.items.remove(position.inClient);
    this.#resize(client, client.items.size + 1);
    if (client.items.size > 0) return;
    this.#turns.remove(client.turn as Link<Client<T>>);
    this.#clients.delete(client.key);
  }

  #serve(client: Client<T>, { value }: Link<T>): T {
    this.#turns.remove(client.turn as Link<Client<T>>);
    client.turn = this.#turns.insert(client);
    this.delete(value);
    return value;
  }

  #resize(client: Client<T>, oldSize: number): void {
    const { size } = client.items;
    const peers = this.#bySize.get(oldSize);
    if (peers?.delete(client) && peers.size === 0) this.#bySize.delete(oldSize);
    if (size > 1) this.#bySize.set(size, (this.#bySize.get(size) ?? new Set<Client<T>>()).add(client));
    if (size > this.#largestSize || !this.#bySize.has(this.#largestSize)) this.#largestSize = Math.max(1, size);
  }
}
