import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { Redis } from 'ioredis';
import { vi } from 'vitest';
import { freePort, run, scratchFolder, start } from './processes.ts';
import { findProgram } from './programs.ts';

/** Retries `check` until it stops throwing. For what another process does in its own time. */
export function eventually(check, timeout = 20_000) {
  return vi.waitFor(check, { timeout, interval: 25 });
}

/** A real redis-server on a free loopback port. It ends with the test file. */
export async function startRedis(...settings) {
  const port = await freePort();
  const folder = scratchFolder();
  const base = ['--port', port, '--bind', '127.0.0.1', '--dir', folder, '--save', ''];
  const server = {
    port,
    url: `redis://127.0.0.1:${port}`,
    program: undefined,
    async start() {
      server.program = start('redis-server', [...base, ...settings].map(String));
      await server.program.waitFor(/Ready to accept connections/i);
      return server;
    },
    kill: () => server.program.stop(),
    freeze: () => server.program.child.kill('SIGSTOP'),
    thaw: () => server.program.child.kill('SIGCONT'),
    /** Sends one command on a connection of its own. */
    async call(...command) {
      const client = new Redis(port, '127.0.0.1', { retryStrategy: null }).on('error', () => {});
      try {
        return await client.call(...command);
      } finally {
        client.disconnect();
      }
    },
  };
  return server.start();
}

/** Three masters, and `replicas` for each. */
export async function startCluster(replicas = 0) {
  const nodes = [];
  while (nodes.length < 3 * (1 + replicas)) {
    const bus = ['--cluster-enabled', 'yes', '--cluster-port', await freePort(), '--cluster-node-timeout', 1500];
    nodes.push(await startRedis(...bus, '--repl-diskless-sync-delay', 0));
  }
  const addresses = nodes.map(({ port }) => `127.0.0.1:${port}`);
  const created = await run('redis-cli', [
    '--cluster',
    'create',
    ...addresses,
    '--cluster-replicas',
    `${replicas}`,
    '--cluster-yes',
  ]);
  if (created.code !== 0) throw new Error(created.output);
  for (const node of nodes) await untilInfoHas(node, ['CLUSTER', 'INFO'], /cluster_state:ok/);
  for (const node of nodes) await untilInfoHas(node, ['INFO', 'replication'], /role:master|master_link_status:up/);
  return { nodes, url: nodes[0].url };
}

/** A master, its replica and one sentinel, with the ioredis options that find them. */
export async function startSentinel() {
  const master = await startRedis('--repl-diskless-sync-delay', 0);
  const replica = await startRedis('--replicaof', '127.0.0.1', master.port);
  await untilInfoHas(replica, ['INFO', 'replication'], /master_link_status:up/);
  const port = await freePort();
  const file = `${scratchFolder()}/sentinel.conf`;
  const lines = [`port ${port}`, 'bind 127.0.0.1', `sentinel monitor main 127.0.0.1 ${master.port} 1`];
  writeFileSync(file, [...lines, 'sentinel down-after-milliseconds main 1000', ''].join('\n'));
  await start('redis-server', [file, '--sentinel']).waitFor(/\+slave/);
  return { master, replica, options: { name: 'main', sentinels: [{ host: '127.0.0.1', port }] } };
}

/** twemproxy in front of three servers. */
export async function startTwemproxy({ hashTag = true } = {}) {
  const shards = [await startRedis(), await startRedis(), await startRedis()];
  const [port, statsPort, file] = [await freePort(), await freePort(), `${scratchFolder()}/nutcracker.yml`];
  const lines = [`listen: 127.0.0.1:${port}`, 'redis: true', 'hash: murmur', 'distribution: modula'];
  if (hashTag) lines.push('hash_tag: "{}"');
  lines.push('servers:', ...shards.map((shard) => ` - 127.0.0.1:${shard.port}:1`));
  writeFileSync(file, `main:\n  ${lines.join('\n  ')}\n`);
  start(findProgram('nutcracker'), ['-c', file, '-a', '127.0.0.1', '-s', `${statsPort}`]);
  await eventually(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    socket.destroy();
  });
  return { shards, port, url: `redis://127.0.0.1:${port}` };
}

function untilInfoHas(server, command, pattern) {
  return eventually(async () => {
    const info = String(await server.call(...command));
    if (!pattern.test(info)) throw new Error(info);
  });
}
