import { pino } from 'pino';
import { expect, test } from 'vitest';
import { service } from '../support/dependencies.ts';
import { fakeUpstream, instance } from '../support/harness.ts';

const REQUESTS = 2000;

/** Sends every request through two retrying hops to an upstream that plays `step`. */
async function throughTwoHops(step, options) {
  const last = (await fakeUpstream()).always(step);
  const hop = (baseUrl) => {
    const { resilience } = instance({ logger: pino({ level: 'silent' }) });
    return { resilience, client: resilience.client({ name: 'next', baseUrl, retry: { baseMs: 0 }, ...options }) };
  };
  const middle = hop(last.url);
  const first = hop(
    await service(middle.resilience, async (_req, res) => res.json((await middle.client.get('/')).data)),
  );

  let [sent, successes] = [0, 0];
  const caller = async () => {
    while (sent++ < REQUESTS) if (await first.client.get('/').catch(() => false)) successes++;
  };
  await Promise.all(Array.from({ length: 8 }, caller));
  return { callsPerRequest: last.count / REQUESTS, successShare: successes / REQUESTS };
}

test.each([503, 'reset'])(
  'with breakers off, a dead last hop (%s) gets at most 1.1 calls a request',
  async (step) => {
    const { callsPerRequest, successShare } = await throughTwoHops(step, { breaker: false });
    expect(successShare).toBe(0);
    expect(callsPerRequest).toBeGreaterThan(1);
    expect(callsPerRequest).toBeLessThanOrEqual(1.1);
  },
  120_000,
);

test('a last hop that fails a fifth of its calls still gives 98% success, with breakers on', async () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const flaky = (_request, res) => res.writeHead(random() < 0.2 ? 503 : 200).end();
  const { callsPerRequest, successShare } = await throughTwoHops(flaky, {});
  expect(successShare).toBeGreaterThanOrEqual(0.98);
  expect(callsPerRequest).toBeLessThan(1.3);
}, 120_000);
