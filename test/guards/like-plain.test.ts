import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import NodeForm from 'form-data';
import { expect, test } from 'vitest';
import { collect, listen } from '../support/dependencies.ts';
import { instance } from '../support/harness.ts';
import { LIBRARIES, UNGUARDED } from './libraries.ts';

const ENCODINGS = { identity: Buffer.from, gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };

const BODIES = {
  none: () => undefined,
  text: () => '{"name":"Åse"}',
  bytes: () => Buffer.alloc(200_000, 'ÿ\0'),
  object: () => ({ name: 'Åse' }),
  stream: () => Readable.from([Buffer.from('one'), Buffer.from('two')], { objectMode: false }),
  search: () => new URLSearchParams({ a: 'b c' }),
  blob: () => new Blob(['blob'], { type: 'text/x-blob' }),
  form() {
    const form = new FormData();
    form.append('file', new Blob(['contents']), 'a.txt');
    return form;
  },
  'form-data'() {
    const form = new NodeForm();
    form.append('file', Buffer.from('contents'), 'a.txt');
    return form;
  },
};

const mostly = (usual, ...others) => fc.constantFrom(...others.map(() => usual), ...others);
const calls = fc
  .record({
    method: fc.constantFrom('GET', 'HEAD', 'DELETE', 'POST', 'POST', 'PUT', 'PATCH'),
    body: fc.constantFrom(...Object.keys(BODIES)),
    redirectBy: mostly(0, 301, 302, 303, 307, 308),
    redirect: mostly('follow', 'follow', 'manual'),
    encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
    status: mostly(200, 201, 204, 304, 400, 404, 500),
    abort: fc.constantFrom('never', 'never', 'never', 'no signal', 'no signal', 'before', 'on arrival'),
    headers: fc.constantFrom({}, { Authorization: 'Bearer own', Cookie: 'a=b' }, { 'X-Correlation-Id': 'own' }),
  })
  .map((call) => (['GET', 'HEAD'].includes(call.method) ? { ...call, body: 'none' } : call))
  // node-fetch throws an uncaught error, guarded or not, when a call with a body was aborted before it began.
  .map((call) => (call.abort === 'before' ? { ...call, body: 'none' } : call))
  // Some libraries hang, guarded or not, when they must send a stream again.
  .map((call) => (/stream|form/.test(call.body) ? { ...call, redirectBy: call.redirectBy && 303, status: 200 } : call));

/** These differ between any two calls. */
const VARYING = /^(?:date|x-amz-date|amz-sdk-invocation-id)$/;
const steady = (headers = {}) => Object.entries(headers).filter(([name]) => !VARYING.test(name));

async function healthyServer() {
  const server = { seen: [], call: undefined, onArrival: undefined };
  const { port } = await listen(
    createServer(async (req, res) => {
      const { seen, call, onArrival } = server;
      const boundary = /boundary=(.*)/.exec(req.headers['content-type'])?.[1] ?? 'no boundary';
      const body = (await buffer(req).catch(String)).toString('latin1').replaceAll(boundary, '');
      const headers = JSON.stringify(steady(req.headers))
        .replaceAll(boundary, '')
        .replace(/Signature=\w+/, '');
      const digest = createHash('sha1').update(body).digest('hex');
      seen.push({ method: req.method, url: req.url, headers: JSON.parse(headers), digest });
      if (call.abort === 'on arrival') return onArrival();
      if (call.redirectBy && req.url !== '/moved') return res.writeHead(call.redirectBy, { location: '/moved' }).end();
      const head = {
        'content-type': 'application/json',
        'content-encoding': call.encoding,
        'set-cookie': ['a=1', 'b=2'],
      };
      res.writeHead(call.status, head).end(ENCODINGS[call.encoding]('{"Item":{"name":{"S":"Åse"}}}'));
    }),
  );
  return Object.assign(server, { url: `http://127.0.0.1:${port}` });
}

async function play(server, send, call) {
  const controller = new AbortController();
  if (call.abort === 'before') controller.abort();
  Object.assign(server, { seen: [], call, onArrival: () => controller.abort() });
  const { method, redirect, headers } = call;
  const signal = call.abort === 'no signal' ? undefined : controller.signal;
  const url = `${server.url}/v1/orders?q=a%20b`;
  const result = await send({ url, method, redirect, headers: { ...headers }, body: BODIES[call.body](), signal }).then(
    (reply) => ({ ...reply, headers: steady(reply.headers) }),
    ({ constructor: type, name, code, message, response }) => {
      return { type, name, code, message, status: response?.status ?? response?.statusCode, data: response?.data };
    },
  );
  return { result, seen: server.seen };
}

const SETTINGS = {
  'no limits': {},
  'a timeout, retries and a bulkhead': { timeoutMs: 5000, retry: true, bulkhead: true },
};

for (const [limits, settings] of Object.entries(SETTINGS)) {
  test.each(Object.keys(LIBRARIES))(
    `with ${limits}, a guarded call through %s is like a plain one`,
    async (name) => {
      const server = await healthyServer();
      const { resilience } = instance();
      const secrets = { headers: { 'x-key': 'secret' }, auth: () => ({ token: 'secret' }), proxy: server.url };
      resilience.client({
        name: 'orders',
        baseUrl: server.url,
        breaker: false,
        isFailure: () => undefined,
        ...secrets,
        ...settings,
      });
      const guardedCalls = collect(resilience, 'call');
      const [plain, guarded] = [
        await LIBRARIES[name](UNGUARDED, server.url),
        await LIBRARIES[name](resilience, server.url),
      ];
      await fc.assert(
        fc.asyncProperty(calls, async (generated) => {
          // The SDK waits between its tries.
          const call = name === 'the AWS SDK' && generated.status === 500 ? { ...generated, status: 403 } : generated;
          const expected = await play(server, plain, call);
          const actual = await resilience.run({ correlationId: 'ours' }, () => play(server, guarded, call));
          for (const request of actual.seen) request.headers = request.headers.filter(([, value]) => value !== 'ours');
          expect(actual).toEqual(expected);
        }),
        { numRuns: 60, endOnFailure: true },
      );
      expect(guardedCalls.length).toBeGreaterThan(20);
    },
    30_000,
  );
}
