import { timeLeftMs } from 'muruna';
import { describe, expect, test } from 'vitest';
import { EXPRESS_VERSIONS, ok, send, statuses } from '../support/callers.ts';
import { instance, metric, serve } from '../support/harness.ts';

describe.each(EXPRESS_VERSIONS)('two instances on %s', (_version, express) => {
  test('may use the same name, and share no count or metric', async () => {
    const instances = [instance(), instance()];
    for (const { resilience } of instances) {
      const url = await serve(
        express().use(resilience.middleware(), resilience.rateLimit({ name: 'api', limit: 1 }), ok),
      );
      expect(await statuses(2, url)).toEqual([200, 429]);
    }
    for (const { resilience, logs } of instances) {
      expect(await metric(resilience, 'muruna_limit_decisions_total')).toBe(2);
      expect(logs).toHaveLength(2);
    }
  });

  test('in one app each log a request once, with the same ID, route and outcome', async () => {
    const [outer, inner] = [instance(), instance()];
    const app = express().use(outer.resilience.middleware(), inner.resilience.middleware());
    app.get('/:id', inner.resilience.rateLimit({ name: 'api', limit: 0 }));
    const { body } = await send(`${await serve(app)}/1`);
    const line = {
      correlationId: body.correlationId,
      route: '/:id',
      res: { statusCode: 429 },
      refusedBy: { name: 'api' },
    };
    expect([outer.logs, inner.logs]).toMatchObject([[line], [line]]);
  });

  test("in one app keep the outer one's deadline, and do not count again when it is used again", async () => {
    const [outer, inner] = [instance(), instance()];
    const left = [];
    const note = (_req, _res, next) => {
      left.push(timeLeftMs());
      next();
    };
    const app = express().use(outer.resilience.middleware({ deadlineMs: 500 }), inner.resilience.middleware(), note);
    await send(await serve(app.use(outer.resilience.middleware({ deadlineMs: 100 }), note, ok)));
    expect(left).toEqual([500, 100]);
    expect(await metric(outer.resilience, 'http_server_request_duration_seconds_count')).toBe(1);
  });
});
