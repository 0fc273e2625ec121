import { Cluster, Redis } from 'ioredis';
import { createResilience } from 'muruna';
import { expect, test } from 'vitest';
import { till } from '../idempotency/till.ts';
import { instance, nextEvent } from '../support/harness.ts';
import { run } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startCluster, startRedis } from '../support/redis.ts';

const firstReport = (redis) => nextEvent(instance({ redis }).resilience, 'store');

test.each(['redis://:100%@127.0.0.1', 'redis://127.0.0.1:1#rest@cache', 'redis://127.0.0.1:1?rest@cache'])(
  '%s is refused with the advice to percent-encode its password',
  (redis) => expect(() => createResilience({ service: 'shop', redis })).toThrow(/percent-encoded/),
);

describeWith('redis-server')('the link to Redis', () => {
  test('takes any password that is percent-encoded, in a URL with white space around it', async () => {
    const password = 'p@:/?#%é +';
    const { port } = await startRedis('--requirepass', password);
    const url = ` redis://:${encodeURIComponent(password)}@127.0.0.1:${port}\n`;
    expect(await firstReport(url)).toMatchObject({ isHealthy: true });
  });

  test('sends nothing in the clear to a URL that starts with REDISS', async () => {
    const redis = await startRedis();
    expect(await firstReport(`REDISS://127.0.0.1:${redis.port}`)).toMatchObject({ isHealthy: false });
  });

  test("keeps its own settings whatever the URL's query says", async () => {
    expect(await firstReport(`${(await startRedis()).url}?lazyConnect=true`)).toMatchObject({ isHealthy: true });
  });

  test('does not log a password that Redis quotes back', async () => {
    const { port } = await startRedis('--rename-command', 'HELLO', '', '--rename-command', 'AUTH', '');
    const { reason } = await firstReport(`redis://:hunter2@127.0.0.1:${port}`);
    expect(reason).toMatch(/unknown command/);
    expect(reason).not.toContain('hunter2');
  });

  test.each([
    ['one server', async () => [await startRedis()]],
    ['a Cluster', async () => (await startCluster()).nodes],
  ])('is made again unnoticed when %s closes it', async (_, start) => {
    const nodes = await start();
    const service = await till((_req, res) => res.end(), { redis: nodes[0].url });
    const reports = [];
    service.resilience.on('store', (report) => reports.push(report));

    for (const node of nodes) {
      await node.call('CLIENT', 'KILL', 'TYPE', 'normal');
      for (let key = 0; key < 10; key++) {
        await service.pay({ key: `${node.port}-${key}` });
        expect(service.logs.at(-1)).toMatchObject({ res: { statusCode: 200 } });
      }
    }
    expect(reports).toEqual([]);
  });

  test('names a database that Redis refuses, and writes to no other', async () => {
    const redis = await startRedis();
    const service = await till((_req, res) => res.end(), { redis: `${redis.url}/20` });

    expect(service.logs.at(-1)).toMatchObject({
      msg: 'Redis is unavailable',
      reason: 'database 20 was refused: ERR DB index is out of range',
    });
    expect((await service.pay()).status).toBe(503);
    expect(await redis.call('INFO', 'commandstats')).not.toMatch(/cmdstat_(eval|h?set)/);
  });

  test("follows a password that is rotated on the application's client", async () => {
    const [server, { nodes }] = [await startRedis(), await startCluster()];
    const servers = [server, ...nodes];
    const callAll = (...command) => Promise.all(servers.map((each) => each.call(...command)));
    await callAll('ACL', 'SETUSER', 'shop', 'on', '>old', '~*', '+@all');
    const options = { username: 'shop', password: 'old', lazyConnect: true };
    const seed = { host: '127.0.0.1', port: nodes[0].port };
    const clients = [
      new Redis({ ...seed, port: server.port, ...options }),
      new Redis({ ...seed, ...options }),
      new Cluster([seed], { lazyConnect: true, redisOptions: { ...options } }),
    ];
    const services = await Promise.all(clients.map((redis) => till((_req, res) => res.end(), { redis })));

    await callAll('ACL', 'SETUSER', 'shop', '<old', '>new');
    for (const client of clients) (client.options.redisOptions ?? client.options).password = 'new';
    await callAll('CLIENT', 'KILL', 'USER', 'shop');

    for (const service of services) {
      await eventually(async () => {
        for (let key = 0; key < 10; key++) expect((await service.pay({ key: crypto.randomUUID() })).status).toBe(200);
      });
    }
  });

  test.each(['answering', 'frozen'])('lets a process end that closes at once, with Redis %s', async (state) => {
    const redis = await startRedis();
    if (state === 'frozen') redis.freeze();
    const program = `import { Cluster, Redis } from 'ioredis';
import { createResilience } from 'muruna';
      await createResilience({ service: 'shop', redis: '${redis.url}' }).close();`;
    expect(await run(process.execPath, ['--input-type=module', '-e', program])).toEqual({ code: 0, output: '' });
  });
});
