import express from 'express';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { controlled } from '../control/support.ts';
import { metric, nextEvent, serve } from '../support/harness.ts';
import { startSdk } from './support.ts';

const [ERROR_LEVEL, ERROR_STATUS] = [50, 2];
const OUTCOMES = ['success', 'client_error', 'limited', 'shed', 'aborted', 'error'];

/** The seed is the suite's. The cases share one instance, because status adds them up every two seconds. */
const casesOf = (record, count) => fc.sample(fc.record(record), count);

/** Returns a function that gives the values of `label` whose counts have risen since it was last called. */
function risesOf(resilience, name, label, values) {
  const totals = Object.fromEntries(values.map((value) => [value, 0]));
  return async () => {
    const risen = [];
    for (const value of values) {
      const total = await metric(resilience, name, { [label]: value });
      for (; totals[value] < total; totals[value]++) risen.push(value);
    }
    return risen;
  };
}

test("the metric, the log line, the span and status agree on every request's outcome", async () => {
  const spans = startSdk();
  const { resilience, logs, status } = await controlled();
  const guards = {
    none: (_req, _res, next) => next(),
    limit: resilience.rateLimit({ name: 'a', limit: 0, windowMs: 1000 }),
    forbidding: resilience.rateLimit({ name: 'b', limit: 0, windowMs: 1000, statusCode: 403 }),
    unavailable: resilience.rateLimit({ name: 'c', limit: 0, windowMs: 1000, statusCode: 503 }),
    shed: resilience.shed({ name: 'd', minPriority: 'critical' }),
    deadline: resilience.middleware({ trustDeadline: true }),
  };
  let caller;
  const endings = {
    reply: (res) => res.end(),
    throw: (res, next) => next(Object.assign(new Error('thrown'), { status: res.statusCode })),
    cut: (res, next) => res.write('part', () => next(new Error('cut'))),
    leave: () => caller.abort(),
    leaveMidReply: (res) => res.write('part', () => caller.abort()),
  };
  const app = express()
    .set('env', 'test')
    .use(resilience.middleware())
    .use((req, res, next) => guards[req.query.guard](req, res, next))
    .use((req, res, next) => endings[req.query.ending](res.status(Number(req.query.status)).type(req.query.type), next))
    .use(resilience.errorHandler());
  const url = await serve(app);
  const counted = risesOf(resilience, 'muruna_requests_total', 'outcome', OUTCOMES);
  const cases = casesOf(
    {
      guard: fc.oneof(fc.constant('none'), fc.constantFrom(...Object.keys(guards))),
      ending: fc.constantFrom(...Object.keys(endings)),
      status: fc.constantFrom(200, 201, 404, 429, 500, 503),
      type: fc.constantFrom('text/plain', 'text/event-stream'),
    },
    200,
  );

  const outcomes = [];
  for (const given of cases) {
    caller = new AbortController();
    const init = { signal: caller.signal, headers: { 'x-request-timeout-ms': '0' } };
    const sent = fetch(`${url}/?${new URLSearchParams(given)}`, init).then((reply) => reply.text());
    await Promise.all([nextEvent(resilience, 'request'), sent.catch(String)]);
    const risen = await counted();
    const [outcome] = risen;
    const isError = outcome === 'error';
    outcomes.push(outcome);
    expect({
      given,
      risen,
      lines: logs
        .splice(0)
        .flatMap(({ res, level, msg }) => (res ? [[level === ERROR_LEVEL, /errored/.test(msg)]] : [])),
      spans: spans
        .splice(0)
        .map(({ attributes, status }) => [attributes['muruna.outcome'], status.code === ERROR_STATUS]),
    }).toEqual({ given, risen: [outcome], lines: [[isError, isError]], spans: [[outcome, isError]] });
  }

  expect(new Set(outcomes)).toEqual(new Set(OUTCOMES));
  const count = (...some) => outcomes.filter((outcome) => some.includes(outcome)).length;
  const totals = async () => {
    const { traffic } = (await status()).instances[0];
    return [1, 2, 3].map((column) => traffic.reduce((sum, point) => sum + point[column], 0));
  };
  await expect
    .poll(totals, { timeout: 15_000, interval: 250 })
    .toEqual([cases.length, count('error'), count('limited', 'shed')]);
}, 60_000);

test("they agree on every call's result too", async () => {
  const spans = startSdk();
  const { resilience, logs, status } = await controlled();
  const isFailure = (error) => error.message === 'fail';
  const db = resilience.policy({ name: 'db', breaker: false, retry: { attempts: 2, baseMs: 0 }, isFailure });
  const counted = risesOf(resilience, 'muruna_calls_total', 'result', ['success', 'failure', 'rejected', 'cancelled']);
  const attempted = risesOf(resilience, 'muruna_attempts_total', 'outcome', ['failure', 'neutral', 'success']);
  const step = fc.constantFrom('answer', 'refuse', 'fail', 'cancel');
  const cases = casesOf({ steps: fc.tuple(step, step), hasFallback: fc.boolean() }, 60);

  const results = [];
  for (const given of cases) {
    const [caller, steps] = [new AbortController(), [...given.steps]];
    const work = async () => {
      const next = await steps.shift();
      if (next === 'cancel') caller.abort();
      if (next !== 'answer') throw new Error(next);
    };
    await db
      .run(work, { signal: caller.signal, access: 'read', ...(given.hasFallback && { fallback: 0 }) })
      .catch(String);
    const risen = await counted();
    results.push(...risen);
    expect({
      given,
      calls: risen.length,
      lines: logs.splice(0).length,
      spans: spans
        .splice(0)
        .map(({ attributes, status }) => [attributes['muruna.outcome'], status.code === ERROR_STATUS])
        .sort(),
    }).toEqual({
      given,
      calls: 1,
      lines: risen[0] === 'failure' ? 1 : 0,
      spans: (await attempted()).map((outcome) => [outcome, outcome === 'failure']),
    });
  }

  const count = (result) => results.filter((other) => other === result).length;
  expect((await status()).instances[0].dependencies[0].lastMinute).toMatchObject({
    calls: cases.length,
    failed: count('failure'),
    rejected: count('rejected'),
  });
});
