import { describe, expect, test } from 'vitest';
import { EXPRESS_VERSIONS, send } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';

const LINKS = {
  'as Express makes them': (value) => ({ value }),
  'read-only': (value) => ({ value, writable: false, configurable: false }),
  'not configurable': (value) => ({ value, configurable: false }),
  getters: (value) => ({ get: () => value, configurable: false }),
};

describe.each(EXPRESS_VERSIONS)('on %s', (_, express) => {
  test.each(Object.keys(LINKS))('a request is served when req.res and res.req are %s', async (kind) => {
    const { resilience } = instance();
    const app = express().use((req, res, next) => {
      Object.defineProperty(req, 'res', LINKS[kind](res));
      Object.defineProperty(res, 'req', LINKS[kind](req));
      next();
    });
    app.use(resilience.middleware(), resilience.middleware({ deadlineMs: 1000 }));
    app.get('/', (req, res) => res.sendStatus(req.res === res && res.req === req ? 200 : 409));

    expect((await send(await serve(app))).status).toBe(200);
  });
});
