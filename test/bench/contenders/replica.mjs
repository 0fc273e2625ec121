import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { createResilience } from 'muruna';
import { pino } from 'pino';

const resilience = createResilience({ service: 'stock', logger: pino({ level: 'silent' }) });
const app = express().use(resilience.middleware(), (_req, res) => sleep(5).then(() => res.end()));
const server = app.listen(Number(process.env.PORT), '127.0.0.1', () => console.log('ready {}'));
resilience.gracefulShutdown(server, { delayMs: 0 });
