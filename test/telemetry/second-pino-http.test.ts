import express from 'express';
import { pinoHttp } from 'pino-http';
import { describe, expect, test } from 'vitest';
import { instance, nextEvent, serve } from '../support/harness.ts';
import { serveRoutes } from './support.ts';

const warningsIn = (logs) => logs.filter(({ msg }) => msg.includes('pino-http'));

describe.each(['before', 'after'])("the application's own pino-http, %s middleware()", (where) => {
  async function failTwice(options) {
    const { resilience, logs } = instance();
    const theirs = [];
    const both = [pinoHttp({}, { write: (line) => theirs.push(line) }), resilience.middleware(options)];
    const app = express().use(where === 'before' ? both : both.reverse());
    app.get('/', () => {
      throw Object.assign(new Error('failed'), { config: { authorization: 'SECRET' } });
    });
    const url = await serve(app.use(resilience.errorHandler()));
    for (const _ of [1, 2]) await Promise.all([nextEvent(resilience, 'request'), fetch(url)]);
    return { logs, theirs };
  }

  test('is reported once, and is not given the error with all its fields', async () => {
    const { logs, theirs } = await failTwice();
    expect(warningsIn(logs)).toHaveLength(1);
    expect(logs.filter(({ err }) => err?.message === 'failed')).toHaveLength(2);
    expect(theirs).toHaveLength(2);
    expect(theirs.join('')).not.toContain('SECRET');
  });

  test("is not reported when Muruna's line is off", async () => {
    expect((await failTwice({ pinoHttp: { autoLogging: false } })).logs).toEqual([]);
  });
});

test('a second instance is not taken for one', async () => {
  const [outer, inner] = [instance(), instance()];
  await (await serveRoutes(outer.resilience, (app) => app.use(inner.resilience.middleware())))('/');
  expect(warningsIn([...outer.logs, ...inner.logs])).toEqual([]);
});
