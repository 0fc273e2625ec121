import { correlationId, timeLeftMs } from 'muruna';
import { expect, test } from 'vitest';
import { collect, errorOf, service, shippingClient } from '../support/dependencies.ts';
import { metric } from '../support/harness.ts';

const within = (ms) => ({ headers: { 'x-request-timeout-ms': String(ms) } });

/** A service that spends `workMs` on each request, then calls shipping with the request's own method. */
async function checkout({ workMs = 0, deadlineMs, ...options } = {}) {
  const parts = await shippingClient(options);
  const { resilience, shipping, clock } = parts;
  const handler = async (req, res) => {
    await clock.advance(workMs);
    res.json((await shipping[req.method.toLowerCase()]('/')).data);
  };
  const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
  return { ...parts, outcomes, url: await service(resilience, handler, { deadlineMs, trustDeadline: true }) };
}

test.each([
  [{}, '900'],
  [{ 'x-request-timeout-ms': '500' }, '400'],
  [{ 'x-envoy-expected-rq-timeout-ms': '300' }, '200'],
  [{ 'x-request-timeout-ms': '60000' }, '900'],
  [{ 'x-request-timeout-ms': '-5' }, '900'],
])('with a deadline of 1 s, 100 ms spent and the headers %o, the upstream is told %s ms', async (headers, told) => {
  const { url, upstream } = await checkout({ deadlineMs: 1000, workMs: 100 });
  await fetch(url, { headers });
  expect(upstream.requests[0].headers['x-request-timeout-ms']).toBe(told);
});

test("a read stops at the caller's deadline, and the upstream is not blamed", async () => {
  const { url, upstream, clock, outcomes } = await checkout();
  upstream.always('stall');
  const reply = fetch(url, within(300));
  await upstream.received(1);
  await clock.advance(300);
  expect((await reply).status).toBe(504);
  expect(await upstream.requests[0].aborted).toBe(true);
  expect(outcomes).toEqual(['neutral']);
});

test('a read that had nine tenths of its timeout when the deadline came is a failure', async () => {
  const { url, upstream, clock, outcomes } = await checkout();
  upstream.always('stall');
  const reply = fetch(url, within(1800));
  await upstream.received(1);
  await clock.advance(1800);
  await reply;
  expect(outcomes).toEqual(['failure']);
});

test.each([
  [299, 'neutral'],
  [10, 'failure'],
])('an upstream that was told 300 ms and answers 504 after %i ms is judged %s', async (afterMs, outcome) => {
  const { url, upstream, clock, outcomes } = await checkout({ retry: false });
  upstream.always((_request, res) => void clock.advance(afterMs).then(() => res.writeHead(504).end()));
  await fetch(url, within(300));
  expect(outcomes).toEqual([outcome]);
});

test.each([
  ['GET', "the caller's", 504],
  ['GET', "the service's", 504],
  ['POST', "the caller's", 200],
  ['POST', "the service's", 504],
])('a %s whose first call comes after %s deadline gets %i', async (method, whose, status) => {
  const { url, upstream } = await checkout({ workMs: 300, deadlineMs: whose === "the service's" ? 300 : undefined });
  expect((await fetch(url, { method, ...within(whose === "the caller's" ? 300 : 9000) })).status).toBe(status);
  expect(upstream.count).toBe(status === 200 ? 1 : 0);
});

test.each(['GET', 'POST'])(
  "a %s that arrives past its caller's deadline does not start, and pages nobody",
  async (method) => {
    const { url, upstream, resilience } = await checkout();
    const reply = await fetch(url, { method, ...within(0) });
    expect([reply.status, reply.headers.get('x-outage'), upstream.count]).toEqual([504, 'false', 0]);
    expect(await metric(resilience, 'muruna_requests_total', { outcome: 'aborted' })).toBe(1);
  },
);

test('a write that has been sent is told its full timeoutMs, and gets it', async () => {
  const { url, upstream, clock } = await checkout();
  upstream.always((_request, res) => void clock.advance(1999).then(() => res.end()));
  expect((await fetch(url, { method: 'POST', ...within(300) })).status).toBe(200);
  expect(upstream.requests[0].headers['x-request-timeout-ms']).toBe('2000');
});

test('work that outlives its request keeps the correlation ID and loses the deadline', async () => {
  const { resilience, shipping, upstream, clock } = await shippingClient({ retry: false });
  upstream.always('stall');
  const later = [];
  const url = await service(
    resilience,
    (_req, res) => {
      later.push(errorOf(shipping.get('/')).then((error) => [error.scope, correlationId(), timeLeftMs()]));
      res.end();
    },
    { trustDeadline: true },
  );
  await fetch(url, { headers: { 'x-request-timeout-ms': '300', 'x-correlation-id': 'order-1' } });
  await upstream.received(1);
  await clock.advance(2000);
  expect(await later[0]).toEqual(['attempt', 'order-1', Infinity]);
});
