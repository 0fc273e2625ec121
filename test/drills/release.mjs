// One release of a service. Version 2 crashes once Prometheus has seen it.
import express from 'express';
import { createResilience } from 'muruna';

const [port, version] = process.argv.slice(2);
const resilience = createResilience({ service: 'store', version });
let scrapes = 0;

express()
  .get('/page', (_req, res) => res.json({ version }))
  .get('/metrics', (_req, _res, next) => (version === '2' && ++scrapes > 2 ? process.exit(1) : next()))
  .use(resilience.ops())
  .listen(Number(port), '127.0.0.1');
