// An application's own tests, run plain and then guarded. Arguments: the mock, a mocked URL, and a URL that it lets through.
import assert from 'node:assert/strict';
import { Agent } from 'node:http';
import { Readable } from 'node:stream';
import axios from 'axios';
import got from 'got';
import { createResilience } from 'muruna';
import nodeFetch from 'node-fetch';

const [mock, url, allowedUrl] = process.argv.slice(2);
const resilience = createResilience({ service: 'test', logLevel: 'silent' });
const settings = { timeoutMs: 10_000, breaker: false };
const client = resilience.client({ name: 'orders', baseUrl: url, ...settings });
const allowed = resilience.client({ name: 'allowed', baseUrl: allowedUrl, ...settings });
const isAllowed = (text) => text.includes(new URL(allowedUrl).host);
let mocked = 0;
const answer = (body) => `mock ${++mocked && body}`;

if (mock === 'msw') {
  const [{ http, HttpResponse }, { setupServer }] = [await import('msw'), await import('msw/node')];
  setupServer(
    http.post(`${url}/orders`, async ({ request }) => HttpResponse.text(answer(await request.text()))),
    http.all(`${url}/*`, () => HttpResponse.error()),
  ).listen({ onUnhandledRequest: 'bypass' });
} else {
  const { default: nock } = await import(mock);
  nock.enableNetConnect(isAllowed);
  nock(url)
    .persist()
    .post('/orders')
    .reply(200, (_path, body) => answer(body));
}

function sendersOf(guards) {
  const api = guards.guardAxios(axios.create({ baseURL: url, proxy: false }));
  const agent = guards.guardAgent(new Agent({ keepAlive: true }));
  const init = { method: 'POST', body: 'one' };
  return [
    async (path) => (await api.post(path, 'one')).data,
    (path) => got(url + path, { ...init, agent: { http: agent } }).text(),
    async (path) => (await nodeFetch(url + path, { ...init, agent })).text(),
    // nock 13 never sees fetch.
    ...(mock === 'nock13' ? [] : [async (path) => (await guards.fetch(url + path, init)).text()]),
  ];
}

async function outcomesOf(senders) {
  const outcomes = [];
  for (const send of senders) {
    const before = mocked;
    assert.equal(await resilience.run({}, () => send('/orders')), 'mock one');
    assert.equal(mocked, before + 1);
    outcomes.push(await send('/unmocked').then(assert.fail, ({ name, code }) => ({ name, code })));
  }
  return outcomes;
}

const plain = await outcomesOf(sendersOf({ fetch, guardAxios: (given) => given, guardAgent: (given) => given }));
assert.deepEqual(await outcomesOf(sendersOf(resilience)), plain);
await outcomesOf([
  async (path) => String((await client.post(path, { body: 'one' })).data),
  async (path) => String((await client.post(path, { body: Readable.from(['one']) })).data),
  async (path) => (await client.fetch(path, { method: 'POST', body: 'one' })).text(),
]);
await allowed.post('/', { body: 'through' });
await resilience.close();
console.log('passed');
process.exit();
