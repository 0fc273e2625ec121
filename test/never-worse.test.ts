// The first principle: with default settings and healthy dependencies, an application does what it does without Muruna.
import { EventEmitter, once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { instance, serve } from './support/harness.ts';

/** The ways in which one request's work comes to run in another's async context. */
function sharedWork(calls) {
  let rates;
  let batch;
  const jobs = [];
  const background = [];

  async function drainJobs() {
    for (; jobs.length > 0; jobs.shift()) await jobs[0]();
  }

  return {
    background,
    cachedRates: () => (rates ??= calls.get('/rates')),
    queued: (work) =>
      new Promise((resolve, reject) => {
        if (jobs.push(() => work().then(resolve, reject)) === 1) drainJobs();
      }),
    batched(path) {
      batch ??= { paths: [] };
      const own = batch;
      own.sent ??= sleep(1).then(() => {
        batch = undefined;
        return Promise.all(own.paths.map((each) => calls.get(each)));
      });
      const index = own.paths.push(path) - 1;
      return own.sent.then((replies) => replies[index]);
    },
    later: (work) => void background.push(sleep(1).then(work).catch(String)),
  };
}

const STEPS = {
  read: ({ calls }, path) => calls.get(path),
  write: ({ calls }, path) => calls.post(path),
  estimate: ({ calls }, path) => calls.get(path, 'the fallback'),
  query: ({ calls }, path) => calls.query(path),
  cached: ({ shared }) => shared.cachedRates(),
  queued: ({ calls, shared }, path) => shared.queued(() => calls.get(path)),
  batched: ({ shared }, path) => shared.batched(path),
  timer: ({ calls, shared }, path) => shared.later(() => calls.get(path).then(() => calls.post(path))),
};

function plainStack(baseUrl) {
  const call = (method) => async (path) => (await fetch(baseUrl + path, { method })).json();
  return { before: [], after: [], calls: { get: call('GET'), post: call('POST'), query: call('PUT') } };
}

function murunaStack(baseUrl) {
  const { resilience } = instance({ clock: undefined });
  // A loaded test machine must not reach a stated limit.
  const client = resilience.client({ name: 'dependency', baseUrl, timeoutMs: 20_000 });
  const db = resilience.policy({ name: 'db', timeoutMs: 20_000 });
  return {
    before: [
      resilience.middleware(),
      resilience.shed({ name: 'all', maxWaitMs: 20_000 }),
      resilience.rateLimit({ name: 'api', limit: 1000 }),
      resilience.idempotency({ name: 'orders', scope: () => 'shopper' }),
    ],
    after: [resilience.errorHandler()],
    calls: {
      get: async (path, fallback) => (await client.get(path, { fallback })).data,
      post: async (path) => (await client.post(path)).data,
      query: (path) => db.run(async ({ signal }) => (await fetch(baseUrl + path, { method: 'PUT', signal })).json()),
    },
  };
}

/** Runs the visits, all at once. Gives what the dependency saw, and what the callers who stayed were told. */
async function play(makeStack, visits) {
  const effects = [];
  const dependency = express().use((req, res) => {
    effects.push(`${req.method} ${req.url}`);
    setTimeout(() => res.json(`answer to ${req.url}`), 2);
  });
  const { before, after, calls } = makeStack(await serve(dependency));
  const shared = sharedWork(calls);
  const progress = new EventEmitter();
  const callers = [];

  async function handle(req, res) {
    const id = Number(req.query.id);
    const { steps, hangsUpAt } = visits[id];
    const answers = [];
    try {
      for (const [index, step] of steps.entries()) {
        const answer = STEPS[step]({ calls, shared }, `/${id}/${index}`);
        if (index === hangsUpAt) callers[id].destroy();
        answers.push((await Promise.all([answer, index === hangsUpAt && once(res, 'close')]))[0]);
      }
      res.json(answers);
    } finally {
      progress.emit(`ended ${id}`);
    }
  }

  const url = await serve(express().use(...before, handle, ...after));
  const replies = visits.map(async ({ method, headers }, id) => {
    const ended = once(progress, `ended ${id}`);
    callers[id] = request(`${url}/?id=${id}`, { agent: false, method, headers }).end();
    const [reply] = await once(callers[id], 'response').catch(() => []);
    return reply === undefined ? ended : [reply.statusCode, await text(reply)];
  });
  const told = await Promise.all(replies);
  await Promise.all(shared.background);
  return { effects: effects.sort(), told };
}

const deadline = fc.constantFrom('0', '1', '3', '40', '-1', 'soon');
const visit = fc.record({
  method: fc.constantFrom('GET', 'POST', 'DELETE'),
  steps: fc.array(fc.constantFrom(...Object.keys(STEPS)), { minLength: 1, maxLength: 4 }),
  hangsUpAt: fc.oneof(fc.nat(2), fc.constant(Infinity)),
  headers: fc.record(
    {
      'x-request-timeout-ms': deadline,
      'x-envoy-expected-rq-timeout-ms': deadline,
      'x-correlation-id': fc.constantFrom('same', 'not an ID'),
      'x-should-retry': fc.constant('false'),
      'x-outage': fc.constant('true'),
      'idempotent-replayed': fc.constant('true'),
    },
    { requiredKeys: [] },
  ),
  hasKey: fc.boolean(),
});
const visits = fc
  .array(visit, { minLength: 2, maxLength: 8 })
  .map((all) =>
    all.map((one, id) => (one.hasKey ? { ...one, headers: { ...one.headers, 'idempotency-key': `key-${id}` } } : one)),
  );

test('callers who hang up or send odd headers change nothing that they would not change in plain Express', async () => {
  const holds = async (given) => {
    expect(await play(murunaStack, given)).toEqual(await play(plainStack, given));
  };
  await fc.assert(fc.asyncProperty(visits, holds), { numRuns: 40, endOnFailure: true });
}, 60_000);
