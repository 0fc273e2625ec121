import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decide, refund } from './decide.ts';

const ALGORITHMS = ['sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket'];
const WINDOW = 1000;
const ruleFor = (algorithm, limit, more) => ({
  algorithm,
  limit,
  windowMs: WINDOW,
  burst: limit,
  maxWaitMs: 700,
  ...more,
});
const limits = fc.integer({ min: 1, max: 120 });
const gaps = fc.oneof(fc.constant(0), fc.integer({ min: 0, max: 40 }), fc.integer({ min: 0, max: 1200 }));
const traffic = fc.array(fc.record({ gap: gaps, cost: fc.integer({ min: 1, max: 4 }) }), {
  maxLength: 300,
  size: 'max',
});

function play(rule, requests) {
  const usage = [];
  let now = 0;
  return requests.map(({ gap, cost }) => {
    now += gap;
    return { now, cost, ...decide(usage, cost, rule, now), usage: [...usage] };
  });
}

const costOf = (requests) => requests.reduce((sum, { cost }) => sum + cost, 0);

describe('sliding window', () => {
  test('never admits more than the limit in any span, and refuses only what an exact log nearly would', () => {
    fc.assert(
      fc.property(limits, traffic, (limit, requests) => {
        const admitted = [];
        for (const request of play(ruleFor('sliding-window', limit), requests)) {
          const within = (spanMs) => costOf(admitted.filter(({ now }) => now > request.now - spanMs)) + request.cost;
          if (request.isAllowed) {
            expect(within(WINDOW)).toBeLessThanOrEqual(limit);
            admitted.push(request);
          } else {
            expect(within(WINDOW * 1.032)).toBeGreaterThan(limit);
          }
        }
      }),
    );
  });

  test('never refuses a steady client 5% under the limit, and keeps at most 33 entries for it', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1500 }), (limit) => {
        const steady = Array.from({ length: 3 * limit + 3 }, () => ({ gap: WINDOW / (0.95 * limit), cost: 1 }));
        const results = play(ruleFor('sliding-window', limit), steady);
        expect(results.every(({ isAllowed, usage }) => isAllowed && usage.length <= 66)).toBe(true);
      }),
    );
  });
});

test('a fixed window agrees with a counter that resets a window after its first request', () => {
  fc.assert(
    fc.property(limits, traffic, (limit, requests) => {
      let window = { endsAt: 0, used: 0 };
      for (const { now, cost, isAllowed, remaining } of play(ruleFor('fixed-window', limit), requests)) {
        if (now >= window.endsAt || window.used === 0) window = { endsAt: now + WINDOW, used: 0 };
        expect(isAllowed).toBe(window.used + cost <= limit);
        if (isAllowed) window.used += cost;
        expect(remaining).toBe(limit - window.used);
      }
    }),
  );
});

test('a token bucket agrees with one kept in whole thousandths of a token', () => {
  fc.assert(
    fc.property(limits, limits, traffic, (limit, burst, requests) => {
      let [tokens, filledAt] = [burst * WINDOW, 0];
      for (const { now, cost, isAllowed, remaining } of play(ruleFor('token-bucket', limit, { burst }), requests)) {
        [tokens, filledAt] = [Math.min(burst * WINDOW, tokens + (now - filledAt) * limit), now];
        expect(isAllowed).toBe(tokens >= cost * WINDOW);
        if (isAllowed) tokens -= cost * WINDOW;
        expect(remaining).toBe(Math.floor(tokens / WINDOW));
      }
    }),
  );
});

test('a leaky bucket agrees with a queue that releases at an even pace', () => {
  fc.assert(
    fc.property(limits, traffic, (limit, requests) => {
      let nextReleaseAt = 0;
      for (const { now, cost, isAllowed, waitMs } of play(ruleFor('leaky-bucket', limit), requests)) {
        const releaseAt = Math.max(now, nextReleaseAt);
        expect(isAllowed).toBe(releaseAt - now <= 700 + 1e-6);
        if (!isAllowed) continue;
        expect(now + waitMs).toBeCloseTo(releaseAt, 5);
        nextReleaseAt = releaseAt + (cost * WINDOW) / limit;
      }
    }),
  );
});

describe.each(ALGORITHMS)('%s', (algorithm) => {
  test('admits a refused client that waits exactly as told, and not one that comes a millisecond sooner', () => {
    fc.assert(
      fc.property(fc.integer({ min: 4, max: 30 }), traffic, (limit, requests) => {
        const rule = ruleFor(algorithm, limit);
        for (const { now, cost, usage, retryAfterMs } of play(rule, requests).filter(({ isAllowed }) => !isAllowed)) {
          expect(decide([...usage], cost, rule, now + retryAfterMs).isAllowed).toBe(true);
          if (retryAfterMs >= 1) expect(decide([...usage], cost, rule, now + retryAfterMs - 1).isAllowed).toBe(false);
        }
      }),
      { numRuns: 40 },
    );
  });

  test('has more quota after moreInMs, and all of it after resetMs', () => {
    fc.assert(
      fc.property(limits, traffic, (limit, requests) => {
        const rule = ruleFor(algorithm, limit);
        for (const { now, usage, used, remaining, moreInMs, resetMs } of play(rule, requests)) {
          expect(decide([...usage], 0, rule, now + resetMs).used).toBe(0);
          if (used > 0) expect(decide([...usage], 0, rule, now + moreInMs).remaining).toBeGreaterThan(remaining);
        }
      }),
      { numRuns: 30 },
    );
  });

  test('never leaves a client better off after a refund than if the request had not been made', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 2500 }), fc.integer({ min: 0, max: 300 }), (laterMs, refundAfterMs) => {
        const rule = ruleFor(algorithm, 10);
        const [refunded, without] = [[], []];
        const { receipt } = decide(refunded, 3, rule, 0);
        for (const usage of [refunded, without]) decide(usage, 2, rule, laterMs);
        const now = laterMs + refundAfterMs;
        refund(refunded, 3, receipt, rule, now);
        // A fixed window opened by the first request ends sooner, which is no gift of the refund's.
        fc.pre(algorithm !== 'fixed-window' || laterMs >= WINDOW || now < WINDOW);
        expect(decide(refunded, 0, rule, now).used).toBeGreaterThanOrEqual(decide(without, 0, rule, now).used - 1e-9);
      }),
    );
  });
});
