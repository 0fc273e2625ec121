import { AsyncLocalStorage } from 'node:async_hooks';
import { EventEmitter } from 'node:events';
import { rateLimit } from 'express-rate-limit';
import { expect, test, vi } from 'vitest';

// What the adapter relies on and express-rate-limit does not document. Run these before widening its version range.

const QUIET = { validate: false, limit: Infinity, legacyHeaders: false, keyGenerator: () => 'key' };
const storeWith = (methods) => ({ increment: () => ({ totalHits: 1 }), decrement() {}, resetKey() {}, ...methods });

test('a store is started at once, with the default options', () => {
  const init = vi.fn();
  rateLimit({ ...QUIET, store: storeWith({ init }) });
  expect(init.mock.calls).toMatchObject([[{ statusCode: 429, message: expect.any(String), standardHeaders: false }]]);
});

test.each([0, 0.5, 1e15])('with no limit, a count of %d passes and leaves the reply alone', async (totalHits) => {
  const middleware = rateLimit({ ...QUIET, store: storeWith({ increment: () => ({ totalHits }) }) });
  const next = vi.fn();
  await middleware({}, Object.freeze({}), next);
  expect(next.mock.calls).toEqual([[]]);
});

test.each(['finish', 'close'])(
  "the key, the count and a refund on %s run in the request's async context",
  async (event) => {
    const context = new AsyncLocalStorage();
    const seen = { a: [], b: [] };
    const note = (step, result) => () => seen[context.getStore()].push(step) && result;
    const store = storeWith({ increment: note('increment', { totalHits: 1 }), decrement: note('decrement') });
    const middleware = rateLimit({ ...QUIET, skipFailedRequests: true, keyGenerator: note('key', 'key'), store });
    const replies = ['a', 'b'].map((id) => Object.assign(new EventEmitter(), { id, statusCode: 500 }));
    await Promise.all(replies.map((res) => context.run(res.id, middleware, {}, res, () => undefined)));
    for (const res of replies) res.emit(event);
    const steps = ['key', 'increment', 'decrement'];
    await vi.waitFor(() => expect(seen).toEqual({ a: steps, b: steps }));
  },
);
