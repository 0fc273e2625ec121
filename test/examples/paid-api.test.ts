import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { send } from '../support/callers.ts';
import { fakeUpstream } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { ROOT, start } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';

const FOLDER = join(ROOT, 'demo/src/paid-api');
const completion = (tokens) => ({ choices: [{ message: { content: '42' } }], usage: { total_tokens: tokens } });
const refusal = (status, code) => ({ status, body: { error: { code, message: expect.any(String) } } });
const linesOf = ({ output }) => output.match(/^{.*}$/gm).map((line) => JSON.parse(line));

describeWith('postgres', 'redis-server')('the paid API', { timeout: 120_000 }, () => {
  test('a customer runs out of tokens, orders a plan, pays, and gets one receipt', async () => {
    const [model, mail] = [await fakeUpstream(), await fakeUpstream()];
    const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
    await postgres.call(readFileSync(join(FOLDER, 'schema.sql'), 'utf8'));
    const env = {
      ...{ PORT: '0', DATABASE_URL: postgres.url, REDIS_URL: redis.url, MAIL_URL: mail.url, WEBHOOK_SECRET: 's' },
      ...{ OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_API_KEY: 'k', OPENAI_MODEL: 'm' },
    };
    const launch = (file) => start(process.execPath, ['--import', 'tsx', join(FOLDER, file)], { env });
    const [api, worker] = [launch('api.ts'), launch('worker.ts')];
    const url = `http://127.0.0.1:${(await api.waitFor(/"port":(\d+)/))[1]}`;
    const post = (path, json, headers) =>
      send(url + path, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...headers },
        body: JSON.stringify(json),
      });
    const ask = (who) => post('/v1/answers', { question: 'Why?' }, { 'x-api-key': `demo-${who}` });

    expect((await send(`${url}/ping`, { headers: { 'x-correlation-id': 'ping' } })).status).toBe(200);
    expect(await ask('nobody')).toMatchObject(refusal(401, 'UNKNOWN_KEY'));

    // The free plan has one answer at a time, and 1,000 tokens.
    const held = new Promise((resolve) => model.script((_request, res) => resolve(res)));
    const first = ask('ada');
    const modelReply = await held;
    const second = await ask('ada');
    expect(second).toMatchObject(refusal(429, 'RATE_LIMITED'));
    expect(second.body.error.message).toContain('in progress');
    modelReply.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(completion(1200)));
    expect(await first).toMatchObject({ status: 200, body: { answer: '42' } });
    model.always({ json: completion(10) });
    const spent = await ask('ada');
    expect(spent).toMatchObject(refusal(429, 'RATE_LIMITED'));
    expect(Number(spent.headers['retry-after'])).toBeGreaterThan(3600);
    expect((await ask('bob')).headers['ratelimit-policy']).toContain('"requests";q=10;');

    const order = () => post('/v1/orders', { plan: 'pro' }, { 'x-api-key': 'demo-ada', 'idempotency-key': 'k' });
    const { body } = await order();
    expect(await order()).toMatchObject({ status: 201, body, headers: { 'idempotent-replayed': 'true' } });

    const deliver = (attempt, secret = 's') => {
      const event = { id: 'evt_1', orderId: body.id, attempt };
      const signature = createHmac('sha256', secret).update(JSON.stringify(event)).digest('hex');
      return post('/webhooks/payments', event, { 'x-signature': signature, 'x-correlation-id': `paid-${attempt}` });
    };
    expect(await deliver(0, 'wrong')).toMatchObject(refusal(403, 'BAD_REQUEST'));
    expect((await deliver(1)).status).toBe(204);
    expect(await deliver(2)).toMatchObject({ status: 204, headers: { 'idempotent-replayed': 'true' } });
    expect(await postgres.call('select id, is_paid from orders')).toEqual([{ id: body.id, is_paid: true }]);
    const upgraded = await ask('ada');
    expect([upgraded.status, upgraded.headers['ratelimit-policy']]).toEqual([200, expect.stringContaining('q=600;')]);

    await worker.waitFor(/receipt sent/);
    expect(await Promise.all([api.stop('SIGTERM'), worker.stop('SIGTERM')])).toEqual([0, 0]);
    expect(model.requests[0].headers['x-correlation-id']).toBe((await first).headers['x-correlation-id']);
    expect(mail.requests).toMatchObject([{ headers: { 'x-correlation-id': 'paid-1' } }]);
    expect(linesOf(worker)).toContainEqual(expect.objectContaining({ correlationId: 'paid-1', orderId: body.id }));
    expect(linesOf(api)).toContainEqual(expect.objectContaining({ route: '/v1/answers', account: 'ada', plan: 'pro' }));
    expect(api.output).not.toMatch(/"ping"|demo-ada/);
  });
});
