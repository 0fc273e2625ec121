import axios from 'axios';
import express from 'express';
import { expect, test } from 'vitest';
import { send } from '../support/callers.ts';
import { collect } from '../support/dependencies.ts';
import { fakeUpstream, instance, serve } from '../support/harness.ts';

const SECRET = 'hunter2-0123456789';

const FIELDS = {
  guard: 'kind name',
  request: 'correlationId method path route status isAborted isStream durationMs error refusedBy',
  attempt: 'dependency request number isHedge http outcome error durationMs',
  call: 'dependency request result attempts durationMs error servedFrom',
  retry: 'dependency attempt delayMs error',
  breaker: 'dependency from to isForced reason',
  limit: 'name verdict client usedShare',
  shed: 'name verdict priority waitedMs',
  warning: 'message error',
};

function isPlain(value) {
  if (typeof value !== 'object' || value === null) return typeof value !== 'function';
  return (
    [Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value)) && Object.values(value).every(isPlain)
  );
}

test('every event is a plain record with its declared fields, and holds no secret', async () => {
  const { resilience } = instance();
  const events = Object.keys(FIELDS).map((name) => [name, collect(resilience, name)]);
  const upstream = (await fakeUpstream()).always({ status: 503, json: SECRET, headers: { 'set-cookie': SECRET } });
  const headers = { authorization: `Bearer ${SECRET}` };
  const settings = { retry: { baseMs: 0 }, breaker: { consecutiveFailures: 3 } };
  const payment = resilience.client({ name: 'payment', baseUrl: upstream.url, headers, ...settings });
  const legacy = resilience.policy({ name: 'legacy', ...settings });
  const callLegacy = () => axios.post(`${upstream.url}/?key=${SECRET}`, SECRET, { headers, proxy: false });
  resilience.on('shed', callLegacy);
  const app = express().use(
    resilience.middleware(),
    resilience.shed({ name: 'all' }),
    resilience.rateLimit({ name: 'api', limit: 5, keyGenerator: () => SECRET }),
    async () => {
      await payment.put(`/cards/${SECRET}`, { json: SECRET, fallback: null });
      await legacy.run(callLegacy);
    },
    resilience.errorHandler(),
  );
  await send(await serve(app), { headers });

  for (const [name, seen] of events) {
    expect(seen.length, name).toBeGreaterThan(0);
    for (const event of seen) {
      expect(Object.keys(event).sort(), name).toEqual(FIELDS[name].split(' ').sort());
      expect(isPlain(event), name).toBe(true);
      expect(JSON.stringify(event)).not.toContain(SECRET);
    }
  }
});

test('a listener that changes its record harms nobody', async () => {
  const { resilience } = instance();
  resilience.on('call', (call) => Object.assign(call.dependency, { name: 'changed' }));
  const names = collect(resilience, 'call', ({ dependency }) => dependency.name);
  const db = resilience.policy({ name: 'db' });
  await db.run(() => 1);
  await db.run(() => 2);
  expect(names).toEqual(['db', 'db']);
});
