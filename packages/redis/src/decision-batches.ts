import { capacityFor, decide, type LimitDecision, type LimitRule, setImmediate, type Usage } from '@muruna/core';
import type { Lane } from './lane.ts';
import { DECIDE } from './limit-scripts.ts';
import type { Argument } from './script.ts';

/** Small enough that Redis works on one batch while this process fills the next. */
const MAX_BATCH = 32;
const MAX_OPEN_BATCHES = 256;

/** Given the decision, or nothing when Redis failed. */
type Settle = (decision: LimitDecision | undefined) => void;

interface Batch {
  readonly rule: LimitRule;
  readonly cost: number;
  readonly tag: string;
  readonly keys: string[];
  readonly settles: Settle[];
}

export function ruleArguments({ algorithm, limit, windowMs }: LimitRule, cost: number): Argument[] {
  return [algorithm, limit, windowMs, cost];
}

export function isSameRule(a: LimitRule, b: LimitRule): boolean {
  const isSameRate = a.limit === b.limit && a.windowMs === b.windowMs;
  return isSameRate && a.algorithm === b.algorithm && a.burst === b.burst && a.maxWaitMs === b.maxWaitMs;
}

/** Works out the decision that Redis made, from the `doubles` that the key held at `offset`. */
export function replay(
  bytes: Buffer,
  offset: number,
  doubles: number,
  cost: number,
  rule: LimitRule,
  now: number,
): LimitDecision {
  const usage: Usage = [];
  if (doubles > 0 && bytes.readDoubleLE(offset) > now) {
    for (let at = offset + 8; at < offset + 8 * doubles; at += 16) {
      usage.push(Math.min(now, bytes.readDoubleLE(at)), bytes.readDoubleLE(at + 8));
    }
  }
  return decide(usage, cost, rule, now, 'shared');
}

/** Gathers one turn's decisions into as few script calls as their rules and slots allow. */
export class DecisionBatches {
  readonly #lane: Lane;
  #open: Batch[] = [];
  #isFlushDue = false;

  constructor(lane: Lane) {
    this.#lane = lane;
  }

  /** `tag` is the key's hash tag. */
  add(key: string, tag: string, cost: number, rule: LimitRule, settle: Settle): void {
    const { grouping } = this.#lane;
    const slotTag = grouping === 'any' ? '' : grouping === 'tag' ? tag : key;
    let batch = this.#open.find((open) => open.tag === slotTag && open.cost === cost && isSameRule(open.rule, rule));
    if (batch === undefined) {
      batch = { rule, cost, tag: slotTag, keys: [], settles: [] };
      this.#open.push(batch);
    }
    batch.keys.push(key);
    batch.settles.push(settle);
    if (batch.keys.length === MAX_BATCH || this.#open.length === MAX_OPEN_BATCHES) {
      this.flush();
    } else if (!this.#isFlushDue) {
      this.#isFlushDue = true;
      setImmediate(() => {
        this.#isFlushDue = false;
        this.flush();
      });
    }
  }

  flush(): void {
    const batches = this.#open;
    this.#open = [];
    for (const batch of batches) this.#send(batch);
  }

  #send({ rule, cost, keys, settles }: Batch): void {
    this.#lane.run<Buffer>(DECIDE, keys, [...ruleArguments(rule, cost), capacityFor(rule, cost)]).then(
      ({ now, value }) => {
        let offset = 0;
        for (const settle of settles) {
          const doubles = value[offset] as number;
          settle(replay(value, offset + 1, doubles, cost, rule, now));
          offset += 1 + 8 * doubles;
        }
      },
      () => {
        for (const settle of settles) settle(undefined);
      },
    );
  }
}
