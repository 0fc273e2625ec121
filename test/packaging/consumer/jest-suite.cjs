// A user's test, for Jest with no configuration.
const { once } = require('node:events');
const express = require('express');
const { createResilience, correlationId, TimeoutError } = require('muruna');
const { MurunaError } = require('muruna/core');
const { FakeUpstream, ManualClock } = require('muruna/testing');

const opened = [];
afterEach(() => Promise.all(opened.map((each) => each.close())));

test('a handler calls an upstream, a stall times out, and the console is served', async () => {
  const clock = new ManualClock();
  const upstream = await FakeUpstream.start();
  opened.push(upstream);
  const resilience = createResilience({ service: 'consumer', clock });
  opened.push(resilience);
  resilience.logger.level = 'silent';
  const shipping = resilience.client({ name: 'shipping', baseUrl: upstream.url, retry: false });
  const app = express()
    .use('/ops', resilience.ops())
    .use(resilience.middleware(), resilience.shed({ name: 'app' }));
  app.get('/', resilience.rateLimit({ name: 'api', limit: 1 }), async (_req, res) => {
    const { data } = await shipping.post('/', { body: Buffer.from('parcel') });
    res.json({ data, id: correlationId() });
  });
  const server = app.listen(0, '127.0.0.1');
  opened.push(server);
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  upstream.always({ json: { price: 10 } });
  const reply = await fetch(url, { headers: { 'X-Correlation-Id': 'order-1' } });
  expect(await reply.json()).toEqual({ data: { price: 10 }, id: 'order-1' });
  expect((await fetch(url)).status).toBe(429);
  expect(await (await fetch(`${url}/ops/console`)).text()).toContain('<html');

  upstream.always('stall');
  const stalled = shipping.get('/').catch((error) => error);
  await upstream.received(2);
  await clock.advance(2000);
  expect(await stalled).toBeInstanceOf(TimeoutError);
  expect(await stalled).toBeInstanceOf(MurunaError);
}, 60_000);
