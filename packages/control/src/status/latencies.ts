/** Latencies are counted in steps of 10%, from 0.1 ms to over five minutes. */
const STEP = Math.log(1.1);
const FLOOR_MS = 0.1;
export const STEPS = 160;

export function stepOf(ms: number): number {
  return Math.min(STEPS - 1, Math.max(0, Math.round(Math.log(ms / FLOOR_MS) / STEP)));
}

/** `counts` are by step. Null when there are none. */
export function percentile(counts: object, share: number): number | null {
  const steps = Object.entries(counts) as [string, number][];
  let left = Math.ceil(share * steps.reduce((sum, [, count]) => sum + count, 0));
  if (left === 0) return null;
  const [step] = steps.find(([, count]) => {
    left -= count;
    return left <= 0;
  }) as [string, number];
  return Number((FLOOR_MS * Math.exp(Number(step) * STEP)).toPrecision(2));
}
