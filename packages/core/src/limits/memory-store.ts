import type { Clock } from '../time/clock.ts';
import { decide, refund } from './decide.ts';
import type { LimitDecision, LimitRule, LimitStore } from './store.ts';
import { UsageTable } from './usage-table.ts';

export class MemoryLimitStore implements LimitStore {
  readonly #clock: Clock;
  readonly #tables = new Map<string, UsageTable>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  decide(key: string, cost: number, rule: LimitRule): LimitDecision {
    if (cost === 0 || rule.limit === 0) return this.peek(key, rule);
    const now = this.#clock.now();
    const table = this.#table(rule.scope);
    const row = table.find(key) ?? table.add(key, rule.maxKeys, now);
    const usage = table.read(row, now);
    const decision = decide(usage, cost, rule, now);
    table.write(row, usage, now + decision.resetMs, !decision.isAllowed);
    return decision;
  }

  refund(key: string, cost: number, rule: LimitRule, decision: LimitDecision): void {
    const now = this.#clock.now();
    const table = this.#table(rule.scope);
    const row = table.find(key);
    if (row === undefined) return;
    const usage = table.read(row, now);
    refund(usage, cost, decision.receipt, rule, now);
    table.write(row, usage, now + decide(usage, 0, rule, now).resetMs, false);
  }

  peek(key: string, rule: LimitRule): LimitDecision {
    const now = this.#clock.now();
    const table = this.#table(rule.scope);
    const row = table.find(key);
    return decide(row === undefined ? [] : [...table.read(row, now)], 0, rule, now);
  }

  reset(key: string, rule: LimitRule): void {
    this.#table(rule.scope).delete(key);
  }

  localKeys(scope: string): number {
    return this.#tables.get(scope)?.size ?? 0;
  }

  #table(scope: string): UsageTable {
    let table = this.#tables.get(scope);
    if (table === undefined) {
      table = new UsageTable();
      this.#tables.set(scope, table);
    }
    return table;
  }
}
