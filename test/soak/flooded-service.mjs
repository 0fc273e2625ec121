// A service with default settings. POST /keys sends its limit that many new clients, without the cost of sockets.
import { Agent, get } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import express from 'express';
import { createResilience, nameOperation } from 'muruna';
import { pino } from 'pino';

const resilience = createResilience({ service: 'flooded', logger: pino({}, { write() {} }) });
const limit = resilience.rateLimit({
  name: 'api',
  limit: 5,
  windowMs: 3_600_000,
  keyGenerator: (req) => req.headers['x-user'],
});
let clients = 0;

function visit(user) {
  const res = { locals: {}, getHeader() {}, setHeader() {} };
  return new Promise((resolve) => limit({ method: 'GET', headers: { 'x-user': user } }, res, resolve));
}

const app = express().use(resilience.ops());
app.post('/keys', async (req, res) => {
  for (const until = clients + Number(req.query.count); clients < until; ) {
    const error = await visit(`client-${clients++}`);
    if (error) throw error;
    if (clients % 10_000 === 0) await setImmediate();
  }
  globalThis.gc();
  res.json({ heapMb: Math.round(process.memoryUsage().heapUsed / 1e6) });
});
app.get('/sink', (_req, res) => res.end());
app.use(resilience.middleware(), resilience.shed({ name: 'api', maxWaitMs: 5000 }));
app.get('/login', limit, (_req, res) => res.end());
app.use(
  '/shops/:shop',
  express.Router().get('/items/:id', (req, res) => {
    nameOperation(req.query.operation);
    res.end();
  }),
);
// A watched call's host has the port of its Host header, so one connection to this process serves for every host.
const agent = new Agent({ keepAlive: true });
app.get('/preview/:port', (req, res, next) => {
  const headers = { host: `127.0.0.1:${req.params.port}` };
  const url = `http://127.0.0.1:${server.address().port}/sink`;
  get(url, { agent, headers }, (response) => response.resume().on('end', () => res.end())).on('error', next);
});

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
