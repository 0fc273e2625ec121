// A user's test, for ts-jest, which also checks its types.
import { createResilience, TimeoutError } from 'muruna';
import { ManualClock } from 'muruna/testing';

test('a call that hangs times out', async () => {
  const clock = new ManualClock();
  const resilience = createResilience({ service: 'consumer', clock });
  resilience.logger.level = 'silent';
  // @ts-expect-error The types are real, not `any`.
  expect(() => resilience.policy({ name: 'wrong', timeoutMs: 'soon' })).toThrow('timeoutMs');

  const policy = resilience.policy({ name: 'db', timeoutMs: 50 });
  const call = policy.run(() => new Promise(() => {})).catch((error: unknown) => error);
  await clock.advance(50);
  expect(await call).toBeInstanceOf(TimeoutError);
  await resilience.close();
});
