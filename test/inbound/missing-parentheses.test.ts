import express from 'express';
import { expect, test } from 'vitest';
import { send } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

test.each(['middleware', 'errorHandler', 'ops', 'shed', 'rateLimit', 'concurrencyLimit', 'idempotency'])(
  'app.use(resilience.%s) gives one short error with the fix',
  async (maker) => {
    const app = express().use(instance().resilience[maker], (error, _req, res, _next) => res.send(error.message));
    expect((await send(await serve(app))).body).toBe(
      `Express was given resilience.${maker} itself. Call it, with any options, and pass the result: resilience.${maker}().`,
    );
  },
);
