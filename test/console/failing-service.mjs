// One instance whose requests fail when asked to.
import express from 'express';
import { createResilience } from 'muruna';

const resilience = createResilience({ service: 'test', redis: process.env.REDIS, version: '2.0.1' });
const stock = resilience.policy({ name: 'stock', retry: false, breaker: { consecutiveFailures: 1, openMs: 1 } });
await stock.run(() => Promise.reject(new Error('down'))).catch(() => {});

const app = express().use(resilience.middleware());
app.get('/:status', (req, res) => res.sendStatus(Number(req.params.status)));
const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
