import { expect, test } from 'vitest';
import { TOKEN } from '../control/support.ts';
import { describeWith } from '../support/programs.ts';
import { eventually, startCluster, startTwemproxy } from '../support/redis.ts';
import { crowdAdmitted, expectOverrideShared, expectPaidOnce, keysNamed, startFleet, untilConnected } from './fleet.ts';

const LOST = /Redis is unavailable/;

/** One instance that is given the URL, and one that is given a plain client. */
async function fleetOn(port) {
  const targets = [`redis://127.0.0.1:${port}`, { host: '127.0.0.1', port }];
  const fleet = (await Promise.all(targets.map((redis) => startFleet(1, redis, { MURUNA_TOKEN: TOKEN })))).flat();
  await untilConnected(fleet);
  return fleet;
}

async function expectExact(fleet, shards) {
  await expectPaidOnce(fleet, keysNamed('order', 40));
  for (let crowd = 0; crowd < 3; crowd++) expect(await crowdAdmitted(fleet)).toBe(36);
  const keys = await Promise.all(shards.map((shard) => shard.call('KEYS', '*:limit:*')));
  expect(keys.flat()).toHaveLength(36);
  for (const ofShard of keys) expect(ofShard.length).toBeGreaterThan(0);
  for (const { output } of fleet) expect(output).not.toMatch(LOST);
}

describeWith('redis-server', 'nutcracker')(
  'a sharded endpoint, by URL and by plain client',
  { timeout: 60_000 },
  () => {
    test('counts exactly on a Cluster, and takes payments while the control slot is migrating', async () => {
      const { nodes } = await startCluster();
      const fleet = await fleetOn(nodes[0].port);
      await expectExact(fleet, nodes);
      await expectOverrideShared(fleet[0], fleet[1], false);

      const slot = await nodes[0].call('CLUSTER', 'KEYSLOT', '{control}');
      const held = await Promise.all(nodes.map((node) => node.call('CLUSTER', 'GETKEYSINSLOT', slot, 1)));
      const from = nodes[held.findIndex((keys) => keys.length > 0)];
      const to = nodes.find((node) => node !== from);
      await to.call('CLUSTER', 'SETSLOT', slot, 'IMPORTING', await from.call('CLUSTER', 'MYID'));
      await from.call('CLUSTER', 'SETSLOT', slot, 'MIGRATING', await to.call('CLUSTER', 'MYID'));
      await from.call('MIGRATE', '127.0.0.1', to.port, 'muruna:v1:shop:{control}:audit', 0, 5000);
      const stuck = expectOverrideShared(fleet[0], fleet[1], true);

      for (let round = 0, until = Date.now() + 3000; Date.now() < until; round++)
        await expectPaidOnce(fleet, keysNamed(`round${round}`, 10));
      expect(await from.call('INFO', 'errorstats')).toContain('TRYAGAIN');
      for (const { output } of fleet) expect(output).not.toMatch(LOST);
      await from.call(
        'MIGRATE',
        '127.0.0.1',
        to.port,
        '',
        0,
        5000,
        'KEYS',
        ...(await from.call('CLUSTER', 'GETKEYSINSLOT', slot, 100)),
      );
      for (const node of [to, from])
        await node.call('CLUSTER', 'SETSLOT', slot, 'NODE', await to.call('CLUSTER', 'MYID'));
      await stuck;
    });

    test('counts exactly behind twemproxy, and is not healthy while a shard is gone', async () => {
      const { port, shards } = await startTwemproxy();
      const fleet = await fleetOn(port);
      await expectExact(fleet, shards);
      await expectOverrideShared(fleet[0], fleet[1], false);

      await shards[1].kill();
      await crowdAdmitted(fleet);
      await Promise.all(fleet.map((service) => service.waitFor(LOST)));
      await shards[1].start();
      await eventually(async () => expect(await crowdAdmitted(fleet)).toBe(36));
    });

    test('counts exactly behind a twemproxy that ignores hash tags, and names the setting that overrides need', async () => {
      const { port, shards } = await startTwemproxy({ hashTag: false });
      const fleet = await fleetOn(port);

      await expectExact(fleet, shards);
      for (const { output } of fleet) expect(output).toMatch(/set hash_tag/);
    });

    test('says why a database number fails behind twemproxy', async () => {
      const [service] = await startFleet(1, `${(await startTwemproxy()).url}/2`);
      await service.waitFor(LOST);
      expect(service.output).toMatch(/database/);
    });
  },
);
