import type { Clock } from '../time/clock.ts';
import { charge, decide, refund } from './decide.ts';
import { allowances, lockedOut, lockoutScope, startsLockout } from './lockout.ts';
import type { LimitDecision, LimitRule, LimitStore } from './store.ts';
import { UsageTable } from './usage-table.ts';

export class MemoryLimitStore implements LimitStore {
  readonly #clock: Clock;
  readonly #tables = new Map<string, UsageTable>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  decide(key: string, cost: number, rule: LimitRule): LimitDecision {
    const now = this.#clock.now();
    if (cost === 0 || rule.limit === 0 || this.#lockoutLeftMs(key, rule, now) > 0)
      return this.#look(key, cost, rule, now);
    const table = this.#table(rule.scope);
    const row = table.find(key) ?? table.add(key, rule.maxKeys, now);
    const usage = table.read(row, now);
    const decision = decide(usage, cost, rule, now);
    table.write(row, usage, now + decision.resetMs, !decision.isAllowed);
    if (!rule.blockMs) return decision;

    const lockouts = this.#table(lockoutScope(rule));
    lockouts.delete(key);
    if (!startsLockout(decision)) return decision;
    lockouts.write(lockouts.add(key, rule.maxKeys, now), allowances(rule), now + rule.blockMs, true);
    return lockedOut(decision, cost, rule.blockMs);
  }

  refund(key: string, cost: number, rule: LimitRule, decision: LimitDecision): void {
    if (rule.blockMs) this.#table(lockoutScope(rule)).delete(key);
    const now = this.#clock.now();
    const table = this.#table(rule.scope);
    const row = table.find(key);
    if (row === undefined) return;
    const usage = table.read(row, now);
    refund(usage, cost, decision.receipt, rule, now);
    table.write(row, usage, now + decide(usage, 0, rule, now).resetMs, false);
  }

  charge(key: string, cost: number, rule: LimitRule): void {
    const now = this.#clock.now();
    const table = this.#table(rule.scope);
    const row = table.find(key) ?? (cost > 0 ? table.add(key, rule.maxKeys, now) : undefined);
    if (row === undefined) return;
    const usage = table.read(row, now);
    charge(usage, cost, rule, now);
    const { resetMs, remaining } = decide(usage, 0, rule, now);
    table.write(row, usage, now + resetMs, remaining === 0);
  }

  peek(key: string, rule: LimitRule): LimitDecision {
    return this.#look(key, 0, rule, this.#clock.now());
  }

  reset(key: string, rule: LimitRule): void {
    this.#table(rule.scope).delete(key);
    this.#tables.get(lockoutScope(rule))?.delete(key);
  }

  localKeys(scope: string): number {
    return this.#tables.get(scope)?.size ?? 0;
  }

  /** Decides on a copy of the usage, so nothing is charged. */
  #look(key: string, cost: number, rule: LimitRule, now: number): LimitDecision {
    const table = this.#table(rule.scope);
    const row = table.find(key);
    const decision = decide(row === undefined ? [] : [...table.read(row, now)], cost, rule, now);
    const leftMs = this.#lockoutLeftMs(key, rule, now);
    return leftMs > 0 ? lockedOut(decision, cost, leftMs) : decision;
  }

  #lockoutLeftMs(key: string, rule: LimitRule, now: number): number {
    if (!rule.blockMs) return 0;
    const lockouts = this.#table(lockoutScope(rule));
    const row = lockouts.find(key);
    if (row === undefined) return 0;
    const current = allowances(rule);
    const isLooser = lockouts.read(row, now).some((before, index) => (current[index] as number) > before);
    return isLooser ? 0 : lockouts.expiresAt(row) - now;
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
