import { Readable } from 'node:stream';
import { inspect } from 'node:util';
import { correlationId } from 'muruna';
import { expect, test, vi } from 'vitest';
import { collect, errorOf, hang, service, shippingClient } from '../support/dependencies.ts';
import { fakeUpstream, nextEvent } from '../support/harness.ts';

async function withTokens(options = {}) {
  let issued = 0;
  const auth = vi.fn(async () => ({ token: `s3cret-${++issued}`, expiresInMs: 100_000 }));
  const parts = await shippingClient({ auth, ...options });
  const sent = () => parts.upstream.requests.map(({ headers }) => headers.authorization?.replace('Bearer s3cret-', ''));
  return { ...parts, auth, sent };
}

const many = (count, call) => Promise.all(Array.from({ length: count }, call));

test('one token serves all waiting calls, and the next is fetched before it expires, with no call waiting', async () => {
  const { shipping, clock, auth, sent } = await withTokens();
  await many(3, () => shipping.get('/'));
  await clock.advance(80_000);
  await shipping.get('/');
  await shipping.fetch('/');
  expect(sent()).toEqual(['1', '1', '1', '1', '2']);
  expect(auth).toHaveBeenCalledTimes(2);
});

test('a 401 gets one refresh for all, and one more try, even for a POST with retries off', async () => {
  const { shipping, upstream, auth } = await withTokens({ retry: false });
  for (const revoked of ['s3cret-1', 's3cret-2']) {
    upstream.always(({ headers }, res) => res.writeHead(headers.authorization.endsWith(revoked) ? 401 : 200).end());
    expect(await many(5, async () => (await shipping.post('/')).attempts)).toEqual([2, 2, 2, 2, 2]);
  }
  expect(auth).toHaveBeenCalledTimes(3);
});

test('a stream is not sent again, but the next call has a new token', async () => {
  const { shipping, upstream, clock, sent } = await withTokens();
  upstream.script(401);
  expect((await errorOf(shipping.post('/', { body: Readable.from(['a']) }))).upstreamStatus).toBe(401);
  await clock.advance(0);
  await shipping.get('/');
  expect(sent()).toEqual(['1', '2']);
});

test('an endpoint that always answers 401 costs one refresh in ten seconds', async () => {
  const { shipping, upstream, clock, auth } = await withTokens();
  upstream.always(({ url }, res) => res.writeHead(url === '/no' ? 401 : 200).end());
  for (let call = 0; call < 40; call++) {
    expect((await errorOf(shipping.get('/no'))).upstreamStatus).toBe(401);
    await shipping.get('/yes');
    await clock.advance(500);
  }
  expect([auth.mock.calls.length, upstream.count]).toEqual([3, 82]);
});

test('a refresh that hangs holds up only the calls that got a 401', async () => {
  const { shipping, upstream, resilience, auth } = await withTokens();
  await shipping.get('/');
  auth.mockImplementation(hang);
  upstream.script(401);
  const controller = new AbortController();
  const refused = errorOf(shipping.get('/no', { signal: controller.signal }));
  await nextEvent(resilience, 'attempt');
  expect((await shipping.get('/yes')).status).toBe(200);
  controller.abort();
  expect([(await refused).code, upstream.count]).toEqual(['CANCELLED', 3]);
});

test('a failing token endpoint is asked ever less often, opens no breaker, and lets a fallback serve', async () => {
  const { shipping, upstream, clock, auth } = await withTokens();
  auth.mockRejectedValue(new Error('down'));
  for (let call = 0; call < 200; call++) {
    expect((await shipping.get('/', { fallback: 1 })).degraded).toBe(true);
    await clock.advance(100);
  }
  expect([auth.mock.calls.length, upstream.count]).toEqual([5, 0]);
  expect(await errorOf(shipping.post('/'))).toMatchObject({
    code: 'TOKEN_UNAVAILABLE',
    retryAfterMs: 5000,
    mayHaveApplied: false,
  });
  auth.mockResolvedValue({ token: 'new' });
  await clock.advance(5000);
  expect((await shipping.get('/')).status).toBe(200);
});

test('a token stays in use while its renewal fails', async () => {
  const { shipping, clock, auth, sent } = await withTokens();
  await shipping.get('/');
  auth.mockRejectedValue(new Error('down'));
  await clock.advance(99_000);
  await shipping.get('/');
  await shipping.get('/');
  expect(sent()).toEqual(['1', '1', '1']);
});

test('a fetch that hangs is given up, and a call waits for it only until its own deadline', async () => {
  const { shipping, clock, auth } = await withTokens({ timeoutMs: 5000 });
  auth.mockImplementationOnce(hang);
  const [hurried, patient] = [shipping.get('/', { timeoutMs: 100 }), shipping.get('/')].map(errorOf);
  await clock.advance(500);
  expect((await hurried).code).toBe('TIMEOUT');
  await clock.advance(10_500);
  expect((await patient).cause.message).toBe('auth gave no token in 10000 ms');
  expect((await shipping.get('/')).status).toBe(200);
});

test("the fetch belongs to no request and is no request's write, even through the same client", async () => {
  const { shipping, upstream, resilience, clock, auth, sent } = await withTokens();
  let id = 'unset';
  auth.mockImplementation(async () => {
    id = correlationId();
    await shipping.post('/token');
    return { token: 's3cret-1' };
  });
  upstream.script(200, 'stall');
  const reply = fetch(await service(resilience, () => shipping.get('/'), { deadlineMs: 100 }));
  await upstream.received(2);
  await clock.advance(100);
  expect([(await reply).status, id, sent()]).toEqual([504, undefined, [undefined, '1']]);
});

test("a call's own Authorization, or none, replaces the token, and its 401 refreshes nothing", async () => {
  const { shipping, upstream, auth, sent } = await withTokens();
  upstream.always(401);
  for (const authorization of ['mine', undefined]) await errorOf(shipping.get('/', { headers: { authorization } }));
  expect([sent(), auth.mock.calls]).toEqual([['mine', undefined], []]);
});

test('the token reaches no other origin, event, log or error', async () => {
  const { shipping, upstream, resilience, logs, auth, clock } = await withTokens();
  const events = ['attempt', 'call', 'retry', 'warning'].map((name) => collect(resilience, name));
  const other = (await fakeUpstream()).always(401);
  upstream.script({ status: 302, headers: { location: other.url } }).always('reset');
  const errors = [await errorOf(shipping.get('/')), await errorOf(shipping.get('/'))];
  expect(auth).toHaveBeenCalledTimes(1);
  auth.mockRejectedValueOnce(Object.assign(new Error('no'), { config: { secret: 's3cret' } }));
  auth.mockResolvedValueOnce({ token: 's3cret\nx' }).mockResolvedValueOnce({ access_token: 's3cret' });
  for (let fetches = 0; fetches < 3; fetches++) {
    await clock.advance(100_000);
    errors.push(await errorOf(shipping.get('/')));
  }
  expect(errors.at(-1).cause.message).toContain('auth must give { token, expiresInMs }');
  expect(inspect([other.requests, events, logs, errors], { depth: 10, showHidden: true })).not.toContain('s3cret');
});

test('auth can ask the same client from inside a policy that retries', async () => {
  const { shipping, resilience, auth, sent } = await withTokens();
  const login = resilience.policy({ name: 'login', retry: true });
  auth.mockImplementation(() => login.run(() => shipping.post('/token')).then(() => ({ token: 's3cret-1' })));
  await shipping.get('/');
  expect(sent()).toEqual([undefined, '1']);
});

test("two clients that each need the other's token fail, and auth is asked once", async () => {
  const { shipping, resilience, upstream, auth } = await withTokens();
  const login = resilience.client({ name: 'login', baseUrl: upstream.url, auth: () => shipping.post('/token') });
  auth.mockImplementation(() => login.post('/token'));
  expect([(await errorOf(shipping.get('/'))).code, auth.mock.calls.length]).toEqual(['TOKEN_UNAVAILABLE', 1]);
});

test.each([Number.NaN, null, undefined])('a token with expiresInMs %s is kept until a 401', async (expiresInMs) => {
  const auth = vi.fn(async () => ({ token: 'abc', expiresInMs }));
  const { shipping, upstream, clock } = await shippingClient({ auth });
  await shipping.get('/');
  await clock.advance(86_400_000);
  await shipping.get('/');
  expect(auth).toHaveBeenCalledTimes(1);
  upstream.script(401);
  await shipping.get('/');
  expect(auth).toHaveBeenCalledTimes(2);
});
