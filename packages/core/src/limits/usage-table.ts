import { total, type Usage } from './algorithm.ts';

const TIME = 0;
const AMOUNT = 1;
const EXPIRES_AT = 2;
const COLUMNS = 3;

/** Newcomers share this row while the table is full of refused clients, none of whom may be forgotten. */
const OVERFLOW_ROW = 0;

/** How many keys a newcomer to a full table may look at for one to replace. */
const EVICTION_SAMPLE = 16;

/**
 * One limit's usage by key. Most keys hold a single charge, which lives in a typed array and not in an object.
 * There is no timer: each new key clears out expired ones.
 */
export class UsageTable {
  readonly #rows = new Map<string, number>();
  readonly #longUsage = new Map<number, Usage>();
  readonly #freeRows: number[] = [];
  #cells = new Float64Array(COLUMNS).fill(-Infinity);
  #isRefused = new Uint8Array(1);
  #evictionCursor = this.#rows.entries();

  get size(): number {
    return this.#rows.size;
  }

  find(key: string): number | undefined {
    return this.#rows.get(key);
  }

  add(key: string, maxKeys: number, now: number): number {
    this.#evict(2, now, false);
    if (this.#rows.size >= maxKeys && !this.#evict(EVICTION_SAMPLE, now, true)) return OVERFLOW_ROW;
    const row = this.#freeRows.pop() ?? this.#rows.size + 1;
    if (row === this.#isRefused.length) this.#grow(Math.max(row, Math.min(maxKeys, 2 * row + 64)) + 1);
    this.write(row, [], now, false);
    this.#rows.set(key, row);
    return row;
  }

  read(row: number, now: number): Usage {
    if (this.#cell(row, EXPIRES_AT) <= now) return [];
    return this.#longUsage.get(row) ?? [this.#cell(row, TIME), this.#cell(row, AMOUNT)];
  }

  expiresAt(row: number): number {
    return this.#cell(row, EXPIRES_AT);
  }

  write(row: number, usage: Usage, expiresAt: number, isRefused: boolean): void {
    if (usage.length > 2) this.#longUsage.set(row, usage);
    else this.#longUsage.delete(row);
    this.#cells[row * COLUMNS + TIME] = usage[0] ?? 0;
    this.#cells[row * COLUMNS + AMOUNT] = total(usage);
    this.#cells[row * COLUMNS + EXPIRES_AT] = expiresAt;
    this.#isRefused[row] = isRefused ? 1 : 0;
  }

  delete(key: string): void {
    const row = this.#rows.get(key);
    if (row === undefined) return;
    this.#rows.delete(key);
    this.#longUsage.delete(row);
    this.#freeRows.push(row);
  }

  #cell(row: number, column: number): number {
    return this.#cells[row * COLUMNS + column] as number;
  }

  /** Looks at the next keys in turn and deletes the expired. If none is, `mustFree` deletes the lightest user. */
  #evict(sample: number, now: number, mustFree: boolean): boolean {
    const sizeBefore = this.#rows.size;
    let lightestKey: string | undefined;
    let lightestAmount = Infinity;
    for (let seen = 0; seen < sample && this.#rows.size > 0; seen++) {
      const [key, row] = this.#nextEntry();
      if (this.#cell(row, EXPIRES_AT) <= now) {
        this.delete(key);
      } else if (!this.#isRefused[row] && this.#cell(row, AMOUNT) < lightestAmount) {
        lightestKey = key;
        lightestAmount = this.#cell(row, AMOUNT);
      }
    }
    if (mustFree && this.#rows.size === sizeBefore && lightestKey !== undefined) this.delete(lightestKey);
    return this.#rows.size < sizeBefore;
  }

  #nextEntry(): [string, number] {
    const next = this.#evictionCursor.next().value;
    if (next !== undefined) return next;
    this.#evictionCursor = this.#rows.entries();
    return this.#evictionCursor.next().value as [string, number];
  }

  #grow(rows: number): void {
    const cells = new Float64Array(rows * COLUMNS);
    const isRefused = new Uint8Array(rows);
    cells.set(this.#cells);
    isRefused.set(this.#isRefused);
    this.#cells = cells;
    this.#isRefused = isRefused;
  }
}
