// Incidents chosen by someone who had read only the manual. See incidents.ts for what an entry holds.
import pg from 'pg';

const newest = ({ shops }) => shops.at(-1).name;

async function allowConnections({ postgres }, isAllowed) {
  const url = new URL(postgres.url);
  const database = url.pathname.slice(1) || 'postgres';
  url.pathname = '/template1';
  const admin = new pg.Client(url.href);
  await admin.connect();
  await admin.query(`alter database "${database}" allow_connections ${isAllowed}`);
  if (!isAllowed)
    await admin.query('select pg_terminate_backend(pid) from pg_stat_activity where datname = $1', [database]);
  await admin.end();
}

export const OUTSIDERS_INCIDENTS = {
  'the database drops its connections and takes no more': {
    hasDatabase: true,
    traffic: { '/orders': 6 },
    begin: (stage) => allowConnections(stage, false),
    end: (stage) => allowConnections(stage, true),
    cause: [/\bdb\b/],
  },
  'an instance freezes with its port open': {
    callersLeaveMs: 3000,
    begin({ shops: [, shop] }) {
      shop.child.kill('SIGSTOP');
      // A frozen process can be neither mended nor stopped.
      for (const name of ['stage', 'stop']) {
        const act = shop[name];
        shop[name] = (...args) => {
          shop.child.kill('SIGCONT');
          return act(...args);
        };
      }
    },
    cause: (stage) => [newest(stage)],
    innocent: ({ shops }) => [shops[0].name],
  },
  'a new instance cannot reach a dependency that the others can': {
    async begin(stage) {
      stage.upstreams.stock2.answer = ({ socket }) => socket.destroy() && {};
      stage.settings.urls.stock = stage.upstreams.stock2.url;
      await stage.startShop();
    },
    cause: (stage) => ['stock', newest(stage)],
    innocent: ({ shops }) => [shops[0].name, shops[1].name],
    cure: (stage) => new RegExp(`^drain \\S*${newest(stage)}\\w+$`),
  },
  'a signing key was rotated, and every caller gets 401': {
    begin: (stage) => stage.routes({ '*': { status: 401 } }),
    cause: [/401|4xx/],
  },
  'a timeout was overridden to less than a healthy dependency takes': {
    traffic: { '/track': 4 },
    async begin(stage) {
      stage.upstreams.shipping.answer = () => ({ delayMs: 120 });
      await stage.run('set clients.shipping.timeoutMs=50');
    },
    cause: ['shipping', 'override'],
    cure: /^undo \w+$/,
  },
};
