import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { eventually, startRedis } from '../support/redis.ts';
import { slowLink } from '../support/slow-link.ts';
import { crowdAdmitted, expectPaidOnce, keysNamed, pay, startFleet, untilConnected } from './fleet.ts';

/** It may take more than one try, because the proxy runs in this process and pauses with it. */
const untilShared = (fleet) => eventually(async () => expect(await crowdAdmitted(fleet)).toBe(36));

async function fleetBehind(settings) {
  const redis = await startRedis();
  const link = await slowLink(redis.port, settings);
  return { redis, link, fleet: await startFleet(2, link.url) };
}

describeWith('redis-server')('two instances with a slow link to Redis', { timeout: 60_000 }, () => {
  test('at 150 ms, take payments from the moment they start, and share their limits', async () => {
    const { fleet } = await fleetBehind({ roundTripMs: 150 });

    await expectPaidOnce(fleet, keysNamed('order', 40));

    await untilShared(fleet);
  });

  test('refuse no payment in latency spikes, and share their limits again when the latency stays high', async () => {
    const { link, fleet } = await fleetBehind();
    await untilConnected(fleet);

    for (const spikeMs of [120, 400, 2000]) {
      link.roundTripMs = spikeMs;
      const during = Promise.all([expectPaidOnce(fleet, keysNamed(`spike${spikeMs}`, 20)), crowdAdmitted(fleet)]);
      await sleep(Math.max(150, spikeMs / 2 + 100));
      link.roundTripMs = 0;
      await during;
    }

    link.roundTripMs = 150;
    await untilShared(fleet);
  });

  test('at 50 Mbit/s, send each 1 MB reply once, and hold up no other payment for it', async () => {
    const { link, fleet } = await fleetBehind({ bitsPerSecond: 50e6, roundTripMs: 2 });
    await untilConnected(fleet);

    const large = expectPaidOnce(fleet, keysNamed('large', 12), 1e6);
    await eventually(() => expect(link.bytesSent).toBeGreaterThan(1e6));
    await expectPaidOnce(fleet, keysNamed('small', 20));
    const sentMeanwhile = link.bytesSent;
    await large;

    expect(sentMeanwhile).toBeLessThan(12e6);
    expect(link.bytesSent).toBeLessThan(12.9e6);
    for (const { output } of fleet) expect(output).not.toMatch(/Redis is unavailable/);
  });

  test('take a payment whose claim was granted as its connection broke', async () => {
    const { link, fleet } = await fleetBehind();
    await expectPaidOnce(fleet, ['first']);
    link.intercept = (bytes, { cut }) => {
      if (!bytes.includes('$7\r\nclaimed\r\n')) return true;
      link.intercept = () => true;
      cut();
      return false;
    };

    await expectPaidOnce(fleet, ['second']);
  });

  test('free the key of a refused payment, even if its claim reaches Redis after the release', async () => {
    const { redis, link, fleet } = await fleetBehind();
    await expectPaidOnce(fleet, ['first']);
    const claims = [];
    link.intercept = (bytes, { cut }) => {
      if (!bytes.includes('$5\r\nclaim\r\n')) return true;
      claims.push(bytes);
      cut();
      return false;
    };
    expect((await pay(fleet[0], 'second')).status).toBe(503);
    link.intercept = () => true;
    await eventually(async () => expect(await redis.call('KEYS', '*:idempotency:*')).toHaveLength(2));

    for await (const reply of connect(redis.port, '127.0.0.1').end(claims.at(-1)))
      expect(`${reply}`).toContain('running');

    await expectPaidOnce(fleet, ['second']);
  });
});
