import { describe, expect, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { collect, errorOf, hang, service, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream, nextEvent } from '../support/harness.ts';

/** Lets the upstream's next request hang for `ms`, and gives the call's error. */
async function afterHang({ upstream, clock }, ms, call) {
  const failure = errorOf(call());
  await upstream.script('stall').received(upstream.count + 1);
  await clock.advance(ms);
  return failure;
}

describe('timeoutMs and retry on a call', () => {
  test.each(['get', 'fetch'])("a longer timeout on %s outlasts the client's default deadline", async (method) => {
    const parts = await shippingClient();
    const error = await afterHang(parts, 60_000, () =>
      parts.shipping[method]('/', { timeoutMs: 60_000, retry: false }),
    );
    expect(error.message).toBe('shipping timed out after 60000 ms (timeoutMs)');
  });

  test('a deadline that the client sets still holds', async () => {
    const parts = await shippingClient({ deadlineMs: 5000 });
    expect((await afterHang(parts, 5000, () => parts.shipping.get('/', { timeoutMs: 60_000 }))).scope).toBe('call');
  });

  test('short timeouts open no breaker on a working upstream, and still reveal one that hangs', async () => {
    const parts = await shippingClient({ retry: false, breaker: { consecutiveFailures: 2 } });
    const { shipping, clock, resilience } = parts;
    const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
    for (let call = 0; call < 5; call++) {
      expect((await afterHang(parts, 50, () => shipping.get('/', { timeoutMs: 50 }))).code).toBe('TIMEOUT');
    }
    expect(outcomes).toEqual(['neutral', 'neutral', 'neutral']);
    await clock.advance(2000);
    expect((await errorOf(shipping.get('/'))).code).toBe('CIRCUIT_OPEN');
  });

  test.each([
    [{ baseMs: 0 }, false, 1],
    [{ baseMs: 0 }, { attempts: 5 }, 5],
    [false, { baseMs: 0 }, 3],
  ])("the client's retry %j and the call's %j give %i attempts", async (shared, retry, attempts) => {
    const { shipping, upstream } = await shippingClient({ retry: shared });
    upstream.always(503);
    expect((await errorOf(shipping.get('/', { retry }))).attempts).toBe(attempts);
  });

  test("an operator's override wins, even one that repeats the client's value, but sends nothing twice", async () => {
    const { resilience, clock, set, run } = await controlled();
    const upstream = (await fakeUpstream()).always(503);
    const shipping = resilience.client({ name: 'shipping', baseUrl: upstream.url, retry: { baseMs: 0 } });
    const attemptsWith = async (retry) => (await errorOf(shipping.get('/', { retry }))).attempts;
    await set({ 'clients.shipping.retry.attempts': 2, 'clients.shipping.timeoutMs': 2000 });
    expect([await attemptsWith({ attempts: 5 }), await attemptsWith(false)]).toEqual([2, 1]);
    await run('retries off shipping');
    expect(await attemptsWith({ attempts: 5 })).toBe(1);
    const error = await afterHang({ upstream, clock }, 2000, () => shipping.get('/', { timeoutMs: 60_000 }));
    expect(error.message).toContain('2000 ms');
  });

  test.each([
    { timeoutMs: '5s' },
    { timeoutMs: 0 },
    { timeoutMs: Infinity },
    { retry: 3 },
    { retry: null },
    { retry: { retries: 3 } },
    { retry: { attempts: 1.5 } },
    { retry: { jitter: 'some' } },
    { safeToRepeat: 'yes' },
  ])('%o is refused by name', async (options) => {
    const { shipping } = await shippingClient();
    for (const call of [shipping.get, shipping.fetch]) {
      expect((await errorOf(call('/', options))).message).toContain(`${Object.keys(options)[0]} must be`);
    }
  });
});

describe('isFailure', () => {
  const isFailure = ({ data }) => ({ bad_input: false, down: true })[data.error];

  test('a 500 for bad input is an answer, here and in a policy around the call', async () => {
    const { shipping, upstream, resilience } = await shippingClient({ isFailure });
    const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
    upstream.always({ status: 500, json: { error: 'bad_input' } });
    const call = resilience.policy({ name: 'outer' }).run(() => shipping.get('/', { fallback: 1 }), { fallback: 2 });
    expect((await errorOf(call)).upstreamStatus).toBe(500);
    expect(outcomes).toEqual(['success', 'success']);
  });

  test('an outage in a 200 is retried and counted, and does not replace the stale copy', async () => {
    const { shipping, upstream, resilience } = await shippingClient({ isFailure, staleIfErrorMs: 1000 });
    await shipping.get('/');
    const outcomes = collect(resilience, 'attempt', ({ outcome }) => outcome);
    upstream.always({ json: { error: 'down' } });
    expect(await shipping.get('/')).toMatchObject({ data: { ok: true }, degraded: true });
    expect(await (await shipping.fetch('/')).json()).toEqual({ error: 'down' });
    expect(outcomes).toEqual(Array(6).fill('failure'));
    expect(await errorOf(shipping.post('/'))).toMatchObject({ attempts: 1, mayHaveApplied: true });
  });

  test.each([[503], [{ status: 503, json: {} }]])(
    'the status decides when it throws or has no answer',
    async (step) => {
      const { shipping, upstream } = await shippingClient({ isFailure });
      upstream.always(step);
      expect(await shipping.get('/', { fallback: 1 })).toMatchObject({ attempts: 3, degraded: true });
    },
  );
});

describe('safeToRepeat', () => {
  const safeToRepeat = ({ path, body }) => path === '/graphql' && !body.includes('mutation');

  test('a POST that only reads is retried and applies nothing, and others are sent once', async () => {
    const { shipping, upstream } = await shippingClient({ safeToRepeat });
    upstream.always(503);
    const post = (query, more) => errorOf(shipping.post('/graphql?v=1', { json: { query }, ...more }));
    expect(await post('{ a }')).toMatchObject({ attempts: 3, mayHaveApplied: false });
    expect(await post('mutation { a }')).toMatchObject({ attempts: 1, mayHaveApplied: true });
    expect((await post('{ a }', { safeToRepeat: false })).attempts).toBe(1);
    await shipping.fetch('/graphql', { method: 'POST', body: '{ a }' });
    expect(upstream.count).toBe(8);
  });

  test('it is hedged', async () => {
    const { shipping, upstream, clock } = await shippingClient({ hedge: { afterMs: 50 } });
    const call = shipping.post('/', { safeToRepeat: true });
    await upstream.script('stall').received(1);
    await clock.advance(50);
    expect((await call).attempts).toBe(2);
  });

  test("the request's deadline stops it", async () => {
    const { shipping, upstream, clock, resilience } = await shippingClient({ safeToRepeat: true });
    const reply = fetch(await service(resilience, () => shipping.post('/'), { deadlineMs: 100 }));
    await upstream.script('stall').received(1);
    await clock.advance(100);
    expect((await reply).status).toBe(504);
  });
});

describe('async headers', () => {
  test("are sent under the call's own", async () => {
    const { shipping, upstream } = await shippingClient({ headers: async () => ({ a: '1', b: '1' }) });
    await shipping.post('/', { headers: { b: '2' }, json: {} });
    await shipping.fetch('/', { headers: { b: '2' } });
    expect(upstream.requests.map(({ headers }) => headers.a + headers.b)).toEqual(['12', '12']);
  });

  test('are waited for until timeoutMs or an abort, and nothing is sent without them', async () => {
    const { shipping, upstream, clock, resilience } = await shippingClient({ headers: hang });
    const controller = new AbortController();
    const [late, aborted] = [shipping.get('/'), shipping.get('/', { signal: controller.signal })].map(errorOf);
    const reported = nextEvent(resilience, 'call');
    controller.abort();
    expect([(await aborted).code, (await reported).result]).toEqual(['CANCELLED', 'cancelled']);
    await clock.advance(2000);
    expect((await late).message).toBe('The headers function for shipping timed out after 2000 ms (timeoutMs)');
    expect(upstream.count).toBe(0);
  });
});
