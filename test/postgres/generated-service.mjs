// Runs the handler that a request's body describes. Its fault strikes only on the first try.
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { createResilience, transactionOf } from 'muruna';
import pg from 'pg';
import { postByFetch, postByHttp } from '../support/senders.mjs';

const { DATABASE_URL, BANK_URL } = process.env;
const FILE = fileURLToPath(import.meta.url);

const resilience = createResilience({ service: 'generated', logLevel: 'silent' });
const pool = new pg.Pool({ connectionString: DATABASE_URL, max: 1 });
const db = resilience.postgres({ name: 'db', pool, timeoutMs: 10_000, breaker: false });
const bank = resilience.client({ name: 'bank', baseUrl: BANK_URL, timeoutMs: 10_000 });
const sdk = resilience.policy({ name: 'sdk', timeoutMs: 10_000 });
const inDatabase = resilience.idempotency({ name: 'orders', scope: () => 'shop', store: db });

const POSTS = {
  client: (path) => bank.post(path),
  clientFetch: (path) => bank.fetch(BANK_URL + path, { method: 'POST' }).then((reply) => reply.text()),
  policy: (path) => sdk.run(() => fetch(BANK_URL + path).then((reply) => reply.text()), { access: 'write' }),
  fetch: (path) => postByFetch(BANK_URL + path),
  http: (path) => postByHttp(BANK_URL + path),
  madeUpKey: (path) => postByFetch(BANK_URL + path, { 'idempotency-key': `stripe-node-retry-${Math.random()}` }),
};

/** The manual's window: an unguarded call does not wait for its mark. */
async function outlastWindow({ body: { steps }, arrivedAt }) {
  if (!steps.slice(0, steps.indexOf('kill')).some((step) => step in POSTS)) return;
  const marks = "select from muruna_idempotency where key like '%:mark' and expires_at > $1::timestamptz + '24h'";
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  for (let tries = 0; tries < 200 && (await client.query(marks, [arrivedAt])).rowCount === 0; tries++) await sleep(25);
}

const FAULTS = {
  throw: () => Promise.reject(new Error('broken')),
  refusal: () => Promise.reject(Object.assign(new Error('no funds'), { status: 422 })),
  conflict: (client) => client.query("do $$ begin raise using errcode = '40001'; end $$"),
  timeout: (client) => client.query('set local statement_timeout = 10; select pg_sleep(5)'),
  kill: (_client, req) => outlastWindow(req).then(() => process.kill(process.pid, 'SIGKILL')),
  async hangUp(_client, { socket, body }) {
    console.log(`leave ${body.id}.`);
    await once(socket, 'close');
  },
};

const REPLIES = {
  json: (res) => res.json({}),
  pieces: (res) => [res.write('paid'), res.end()],
  pipeline: (res) => pipeline(createReadStream(FILE), res),
  pipe: (res) => createReadStream(FILE).pipe(res),
  sendFile: (res) => res.sendFile(FILE, { dotfiles: 'allow' }),
  download: (res) => res.download(FILE, 'receipt', { dotfiles: 'allow' }),
};

async function runSteps(req, client, run) {
  const { id, steps } = req.body;
  req.arrivedAt = new Date();
  for (const [index, step] of steps.entries()) {
    if (step === 'insert') await client.query('insert into effects values ($1, $2)', [id, run]);
    else if (step in POSTS) await POSTS[step](`/${id}/${index}`);
    else if (run === 1) await FAULTS[step](client, req);
  }
}

const inRequest = express.Router().use(inDatabase, async (req, res) => {
  await runSteps(req, transactionOf(res), Number(req.get('x-try')));
  await REPLIES[req.body.reply](res.status(201));
});
inRequest.use((error, _req, res, next) => (error.status === 422 ? res.status(422).end() : next(error)));

const app = express().set('env', 'test').use(resilience.middleware(), express.json()).use('/store', inRequest);
app.post('/transaction', async (req, res) => {
  await db.transaction((client, { attempt }) => runSteps(req, client, attempt));
  await REPLIES[req.body.reply](res.status(201));
});
app.use(resilience.errorHandler());

const server = app.listen(0, '127.0.0.1', () => {
  console.log('ready', JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
