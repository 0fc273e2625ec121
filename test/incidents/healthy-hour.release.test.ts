import express from 'express';
import { createResilience } from 'muruna';
import { ManualClock } from 'muruna/testing';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { fleetOf, problemsOf } from '../../packages/control/src/verdict/index.ts';
import { TOKEN } from '../control/support.ts';
import { serve } from '../support/harness.ts';
import { seededRandom } from '../support/random.ts';

const STEP_MS = 100;
const MINUTE_MS = 60_000;

/** One instance of a shop. Each request says how long its work takes, and with what status it ends. */
async function startShop(clock, version, onArrival) {
  const logger = pino({ level: 'silent' });
  const resilience = createResilience({ service: 'shop', clock, logger, version, controlToken: TOKEN });
  onTestFinished(() => resilience.close());
  const db = resilience.policy({ name: 'db', timeoutMs: 120_000 });
  const wait = ({ query }) => {
    const waited = new Promise((resolve) => clock.setTimer(resolve, Number(query.ms)));
    onArrival(waited);
    return waited;
  };
  const answer = (req, res) => res.status(Number(req.query.status)).end();
  const app = express().use(resilience.middleware(), resilience.rateLimit({ name: 'api', limit: 100_000 }));
  for (const path of ['/products', '/search', '/export'])
    app.get(path, (req, res) => wait(req).then(() => answer(req, res)));
  for (const path of ['/orders', '/admin'])
    app.get(path, (req, res) => db.run(() => wait(req)).then(() => answer(req, res)));
  app.get('/events', (req, res) => {
    res.type('text/event-stream').write(':\n\n');
    return wait(req).then(() => res.end());
  });
  const opsUrl = await serve(express().use(resilience.ops()));
  const status = async () =>
    (await fetch(`${opsUrl}/control/status`, { headers: { authorization: `Bearer ${TOKEN}` } })).json();
  return { url: await serve(app), status };
}

test('a healthy hour with deploys, bursts, slow exports, streams and quiet routes raises nothing', async () => {
  const random = seededRandom(Number(process.env.SEED ?? 1));
  const between = (least, most) => least + random() * (most - least);
  const clock = new ManualClock();
  let arrive;
  const start = (version) => startShop(clock, version, (waited) => arrive({ waited }));
  const shops = [await start('1'), await start('1')];

  const due = new Set();
  async function send(path, ms, status = 200) {
    const arrived = new Promise((resolve) => {
      arrive = resolve;
    });
    const { url } = shops[Math.floor(random() * shops.length)];
    const reply = fetch(`${url}${path}?ms=${ms}&status=${status}`).then((each) => each.text());
    reply.catch(() => {});
    void (await arrived).waited.then(() => due.add(reply));
  }

  const raised = new Set();
  for (let at = 0; at < 60 * MINUTE_MS; at += STEP_MS) {
    // A deploy replaces one instance, and half a minute later the other.
    for (const index of [0, 1])
      if (at % (20 * MINUTE_MS) === 10 * MINUTE_MS + index * 30_000)
        shops[index] = await start(`${at - index * 30_000}`);
    const isBurst = at % (7 * MINUTE_MS) > 7 * MINUTE_MS - 10_000;
    const [load, drag] = isBurst ? [8, 2] : [1, 1];
    const every = (ms) => random() < STEP_MS / ms;
    for (let turn = 0; turn < load; turn++) {
      const odds = random();
      if (every(700)) await send('/products', drag * between(5, 40), odds < 0.001 ? 500 : odds < 0.05 ? 404 : 200);
      // A cache that misses one time in five, and a rare slow query.
      if (every(2000)) await send('/search', drag * (random() < 0.2 ? between(600, 1200) : 10));
      if (every(2000)) await send('/orders', drag * (random() < 0.01 ? 1500 : between(20, 150)));
    }
    if (every(90_000)) await send('/export', between(8000, 40_000));
    if (every(60_000)) await send('/events', between(60_000, 600_000));
    if (every(300_000)) await send('/admin', between(50, 3000));

    await clock.advance(STEP_MS);
    await Promise.all([...due].map((reply) => due.delete(reply) && reply));
    if (at % 5000 !== 0) continue;
    const statuses = await Promise.all(shops.map((shop) => shop.status()));
    const status = { ...statuses[0], instances: statuses.flatMap(({ instances }) => instances) };
    // Charts keep real time, in which this hour takes seconds.
    for (const instance of status.instances) instance.traffic = [];
    for (const { level, title, detail } of problemsOf(fleetOf(status), status.now))
      if (level !== 'notice') raised.add(`${at / 1000} s: ${title}. ${detail}`);
  }

  expect([...raised]).toEqual([]);
}, 180_000);
