import express from 'express';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { send, statuses } from '../support/callers.ts';
import { instance, nextEvent, serve } from '../support/harness.ts';

const NOW_S = 1_800_000_000;

const handler = ({ rateLimit }, res) => res.json({ ...rateLimit, current: rateLimit.current });

async function limitOfFive(options) {
  const date = vi.spyOn(Date, 'now').mockReturnValue(NOW_S * 1000);
  onTestFinished(() => date.mockRestore());
  const { resilience, clock } = instance();
  const limiter = resilience.rateLimit({ name: 'api', limit: 5, legacyHeaders: true, ...options });
  return { resilience, clock, url: await serve(express().use(limiter, handler)) };
}

function expectFigures({ body, headers }, style, { used, remaining, reset, more }) {
  const resetTime = new Date((NOW_S + reset) * 1000).toISOString();
  expect(body).toEqual({ key: '127.0.0.1', limit: 5, used, current: used, remaining, resetTime });
  const standard = {
    'draft-6': { 'ratelimit-limit': '5', 'ratelimit-remaining': `${remaining}`, 'ratelimit-reset': `${reset}` },
    'draft-7': { ratelimit: `limit=5, remaining=${remaining}, reset=${reset}` },
    'draft-8': { ratelimit: `"api";r=${remaining};t=${more}`, 'ratelimit-policy': '"api";q=5;w=60' },
  };
  expect(headers).toMatchObject({
    'ratelimit-policy': '5;w=60',
    ...standard[style],
    'x-ratelimit-limit': '5',
    'x-ratelimit-remaining': `${remaining}`,
    'x-ratelimit-reset': `${NOW_S + reset}`,
  });
}

describe.each(['draft-6', 'draft-7', 'draft-8'])('req.rateLimit and the %s and legacy headers', (standardHeaders) => {
  test.each([
    [{ algorithm: 'sliding-window' }, 5, 60],
    [{ algorithm: 'fixed-window' }, 5, 60],
    [{ algorithm: 'token-bucket' }, 5, 12],
    [{ algorithm: 'token-bucket', burst: 20 }, 20, 12],
    [{ algorithm: 'token-bucket', burst: 2 }, 2, 12],
    [{ algorithm: 'leaky-bucket', maxWaitMs: 0 }, 1, 12],
  ])('under %j, on the first request and on a refusal', async (options, capacity, wait) => {
    const { url } = await limitOfFive({ ...options, standardHeaders, handler });
    const times = { reset: wait, more: wait };
    expectFigures(await send(url), standardHeaders, { used: 1, remaining: capacity - 1, ...times });
    await statuses(capacity, url);
    expectFigures(await send(url), standardHeaders, { used: capacity + 1, remaining: 0, ...times });
  });

  test('show what a refused costly request leaves', async () => {
    const { url } = await limitOfFive({ cost: 4, standardHeaders, handler });
    await send(url);
    expectFigures(await send(url), standardHeaders, { used: 8, remaining: 1, reset: 60, more: 60 });
  });

  test('count a partly refilled token as used', async () => {
    const { url, clock } = await limitOfFive({ algorithm: 'token-bucket', standardHeaders });
    await send(url);
    await clock.advance(3000);
    expectFigures(await send(url), standardHeaders, { used: 2, remaining: 3, reset: 21, more: 9 });
  });

  test("count times from the end of a leaky bucket's delay", async () => {
    const options = { algorithm: 'leaky-bucket', maxWaitMs: 24_000, standardHeaders };
    const { url, clock, resilience } = await limitOfFive(options);
    await send(url);
    const delayed = send(url);
    await nextEvent(resilience, 'limit');
    await clock.advance(12_000);
    expectFigures(await delayed, standardHeaders, { used: 2, remaining: 1, reset: 12, more: 0 });
  });
});
