import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { freePort, run, scratchFolder, start } from './processes.ts';
import { findProgram } from './programs.ts';

/** Neither PostgreSQL nor PgBouncer will run as root. */
function ownFolder() {
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
  const folder = scratchFolder();
  const own = (path) => user.uid && chownSync(path, user.uid, user.gid);
  own(folder);
  return { folder, own, options: { ...user, cwd: folder } };
}

function endpoint(port) {
  return {
    port,
    url: `postgres://shop@127.0.0.1:${port}/postgres`,
    /** A pool that ends with the test. */
    pool(options) {
      const pool = new pg.Pool({ host: '127.0.0.1', port, user: 'shop', database: 'postgres', ...options });
      onTestFinished(() => void pool.end());
      return pool;
    },
  };
}

/** A real PostgreSQL on a free loopback port. It ends with the test file. `tls` has a key and a cert. */
export async function startPostgres(tls) {
  const program = findProgram('postgres');
  const { folder, own, options } = ownFolder();
  const data = join(folder, 'data');
  const initdb = ['-D', data, '-U', 'shop', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  const made = await run(join(dirname(program), 'initdb'), initdb, options);
  if (made.code !== 0) throw new Error(made.output);
  for (const [name, text] of Object.entries(tls ? { 'server.key': tls.key, 'server.crt': tls.cert } : {})) {
    writeFileSync(join(data, name), text, { mode: 0o600 });
    own(join(data, name));
  }
  const port = await freePort();
  const settings = ['fsync=off', 'deadlock_timeout=50ms', 'shared_buffers=16MB', `ssl=${tls ? 'on' : 'off'}`];
  const postmaster = start(
    program,
    ['-D', data, '-h', '127.0.0.1', '-p', `${port}`, '-k', folder, ...settings.flatMap((each) => ['-c', each])],
    options,
  );
  await postmaster.waitFor(/ready to accept connections/);

  const server = {
    ...endpoint(port),
    socketFolder: folder,
    /** Sends one statement on a connection of its own, and gives the rows. */
    async call(text, values) {
      const client = new pg.Client(server.url);
      await client.connect();
      return (await client.query(text, values).finally(() => client.end())).rows;
    },
    /** Stops every process of the server, and gives the function that lets them go on. */
    async freeze() {
      const pids = [
        postmaster.child.pid,
        ...(await server.call('select pid from pg_stat_activity')).map(({ pid }) => pid),
      ];
      const signalAll = (signal) => {
        for (const pid of pids) {
          try {
            process.kill(pid, signal);
          } catch (error) {
            if (error.code !== 'ESRCH') throw error;
          }
        }
      };
      signalAll('SIGSTOP');
      onTestFinished(() => signalAll('SIGCONT'));
      return () => signalAll('SIGCONT');
    },
    /** An immediate shutdown, which frees the shared memory that SIGKILL would leave behind. */
    stop: () => postmaster.stop('SIGQUIT'),
  };
  return server;
}

/** PgBouncer in transaction mode, with two connections to `server`. */
export async function startPgBouncer(server) {
  const { folder, options } = ownFolder();
  const port = await freePort();
  const lines = [
    ...['[databases]', `postgres = host=127.0.0.1 port=${server.port} user=shop`],
    ...['[pgbouncer]', 'listen_addr = 127.0.0.1', `listen_port = ${port}`, 'unix_socket_dir =', 'auth_type = any'],
    ...['pool_mode = transaction', 'default_pool_size = 2', ''],
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), lines.join('\n'));
  await start(findProgram('pgbouncer'), ['pgbouncer.ini'], options).waitFor(/process up/);
  return endpoint(port);
}

/** A link to `server` that passes the next commit on, and is cut before its answer. */
export async function linkThatLosesACommit(server) {
  const link = { isArmed: false };
  const proxy = createServer((near) => {
    const far = connect(server.port, '127.0.0.1');
    let isLosing = false;
    near.on('data', (bytes) => {
      if (link.isArmed && bytes.includes('commit\0')) [isLosing, link.isArmed] = [true, false];
      far.write(bytes);
    });
    far.on('data', (bytes) => (isLosing ? near.destroy() : near.write(bytes)));
    near.on('error', () => {}).on('close', () => far.destroy());
    far.on('error', () => {}).on('close', () => near.destroy());
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  return Object.assign(link, endpoint(proxy.address().port));
}

/** The first eight bytes of a cancel request. */
const CANCEL_REQUEST = Buffer.from('0000001004d2162e', 'hex');

/**
 * A proxy that drops cancel requests, as RDS Proxy does. It holds new connections back while `asleep` is a pending
 * promise, and `forget()` makes it drop all bytes of the connections that are open, as a firewall does.
 */
export async function unkindProxy(server) {
  const open = new Set();
  const link = { asleep: undefined, connections: 0, forget: () => open.clear() };
  const sockets = [];
  const proxy = createServer((near) => {
    sockets.push(near.on('error', () => {}));
    near.once('data', async (first) => {
      if (first.subarray(0, 8).equals(CANCEL_REQUEST)) return near.end();
      link.connections++;
      await link.asleep;
      const far = connect({ port: server.port, host: '127.0.0.1', noDelay: true }).on('error', () => {});
      sockets.push(far);
      open.add(far);
      far.write(first);
      near.on('data', (bytes) => open.has(far) && far.write(bytes)).on('close', () => far.destroy());
      far.on('data', (bytes) => open.has(far) && near.write(bytes)).on('close', () => near.destroy());
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(link, endpoint(proxy.address().port));
}
