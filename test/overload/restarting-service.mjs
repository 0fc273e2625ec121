import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { createResilience } from 'muruna';

const resilience = createResilience({ service: 'shop' });
const app = express().use(resilience.ops(), resilience.middleware(), resilience.shed({ name: 'api', maxWaitMs: 5000 }));
app.post('/orders', async (req, res) => {
  await sleep(Number(req.query.ms));
  res.status(201).end();
});

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
resilience.gracefulShutdown(server, { delayMs: 500, onDrained: () => console.log('pool closed') });
