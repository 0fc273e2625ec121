import { expect, test } from 'vitest';
import { errorOf, shippingClient } from '../support/dependencies.ts';

test.each([
  ['put', 2],
  ['post', 1],
])('work that fails after a %s with a made-up key runs %i time(s)', async (method, runs) => {
  const { shipping, upstream, resilience } = await shippingClient();
  const job = resilience.policy({ name: 'job', retry: { attempts: 2, baseMs: 0 } });
  await errorOf(
    job.run(async () => {
      await shipping[method]('/labels/17', { idempotencyKey: true });
      throw new Error('down');
    }),
  );
  expect(upstream.count).toBe(runs);
});
