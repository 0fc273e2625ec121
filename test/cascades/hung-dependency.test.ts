import { requestSignal } from 'muruna';
import { ManualClock } from 'muruna/testing';
import { describe, expect, test } from 'vitest';
import { begin, send } from '../support/callers.ts';
import { collect, service, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream, instance, nextEvent } from '../support/harness.ts';

const shareFailing = (outcomes) => outcomes.filter((outcome) => outcome === 'failure').length / outcomes.length;

test.each([false, true])('the last of three hops shows as failing, with trustDeadline %s', async (trustDeadline) => {
  const clock = new ManualClock();
  const hung = (await fakeUpstream()).always('stall');
  const hops = [];
  let url = hung.url;
  while (hops.length < 3) {
    const { resilience } = instance({ clock });
    const next = resilience.client({ name: 'next', baseUrl: url, retry: false });
    const handler = async (_req, res) => {
      await clock.advance(150);
      res.json((await next.get('/')).data);
    };
    hops.push(collect(resilience, 'attempt', ({ outcome }) => outcome));
    url = await service(resilience, handler, { trustDeadline });
  }
  for (let sent = 1; sent <= 15; sent++) {
    const reply = send(url);
    await hung.received(sent);
    await clock.advance(2000);
    await reply;
  }
  expect(hops[0]).toHaveLength(15);
  expect(shareFailing(hops[0])).toBeGreaterThanOrEqual(0.8);
});

describe.each([
  ["a trusted caller's short deadline", { trustDeadline: true }, false],
  ["the service's own short deadline", { deadlineMs: 100 }, false],
  ['a hang-up, with requestSignal()', {}, true],
])('when every read is stopped by %s', (_, options, hangsUp) => {
  async function impatientCallers(count, answerAfterMs) {
    const { resilience, shipping, upstream, clock } = await shippingClient();
    const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
    const calls = collect(resilience, 'call');
    const streams = [];
    upstream.always((_request, res) => streams.push(res));
    const handler = async (_req, res) => res.json(await shipping.get('/', hangsUp ? { signal: requestSignal() } : {}));
    const url = await service(resilience, handler, options);
    for (let sent = 1; sent <= count; sent++) {
      const hangUp = begin(url, { headers: { 'x-request-timeout-ms': '100' } });
      await upstream.received(sent);
      const ended = nextEvent(resilience, 'request');
      await clock.advance(100);
      if (hangsUp) hangUp();
      await ended;
      await clock.advance(answerAfterMs - 100);
      const judged = outcomes.length < sent && nextEvent(resilience, 'attempt');
      streams.at(-1).end();
      await judged;
      expect(calls).toHaveLength(sent);
    }
    return { outcomes, url };
  }

  test('a dependency that hangs still opens its breaker', async () => {
    const { outcomes, url } = await impatientCallers(23, 2000);
    expect(outcomes).toEqual([...Array(3).fill('neutral'), ...Array(20).fill('failure')]);
    expect((await send(url)).body).toMatchObject({ code: 'CIRCUIT_OPEN' });
  });

  test('a dependency that is only slower than its callers never fails', async () => {
    const { outcomes } = await impatientCallers(8, 500);
    expect(outcomes.join(' ')).toBe('neutral neutral neutral success neutral neutral neutral success');
  });
});
