import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createResilience } from 'muruna';
import { keptMb } from '../support/heap.ts';
import { startNameServer } from '../support/name-server.ts';
import { repeat } from './contenders/contend.mjs';
import { quantile, show, verdict } from './report.ts';

const ORIGINS = 1000;
const CALLS_A_SECOND = 200;
const SECONDS = 25;

/** Half are healthy. Of the rest, half hang, and the others reset the connection or have a name server that is silent. */
const KINDS = ['well', 'hang', 'well', 'reset', 'well', 'hang', 'well', 'silent'];

async function startServer() {
  const server = createServer((req, res) => {
    if (req.headers.host.startsWith('reset')) req.socket.resetAndDestroy();
    else if (!req.headers.host.startsWith('hang')) res.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function halfBad(send) {
  const met = new Set();
  const pending = [];
  const healthy = { before: [], after: [] };
  const startedAt = performance.now();
  let metAt;
  for (let call = 0; call < CALLS_A_SECOND * SECONDS; call++) {
    const waitMs = startedAt + (1000 * call) / CALLS_A_SECOND - performance.now();
    if (waitMs > 0) await sleep(waitMs);
    const [index, sentAt] = [call % ORIGINS, performance.now()];
    const kind = KINDS[index % KINDS.length];
    const results = metAt === undefined ? healthy.before : healthy.after;
    const ended = (isLost) => {
      if (kind === 'well') results.push({ isLost, ms: performance.now() - sentAt });
      else if (met.add(index).size === ORIGINS / 2) metAt ??= performance.now();
    };
    pending.push(send(`${kind}-${index}`, call).then(ended.bind(null, false), ended.bind(null, true)));
  }
  await Promise.all(pending);
  const lost = (results) => results.filter(({ isLost }) => isLost).length;
  console.log(`  a call to each bad origin had ended after ${show((metAt - startedAt) / 1000)} s`);
  for (const [when, results] of Object.entries(healthy)) {
    const times = results.map(({ ms }) => ms);
    const latency = `median ${show(quantile(times, 0.5) ?? 0)} ms, p99 ${show(quantile(times, 0.99) ?? 0)} ms`;
    console.log(`  ${when} that: ${lost(results)} of ${results.length} healthy calls lost, ${latency}`);
  }
  verdict(
    'healthy origins lose no call once each bad one has been met',
    healthy.after.length > 0 && !lost(healthy.after),
  );
}

async function manyOrigins(send) {
  const kept = [];
  let count = 0;
  let lost = 0;
  for (const total of [20_000, 100_000]) {
    await repeat(total - count, 32, () => send(`well-new-${count++}`, count).catch(() => lost++));
    // Until idle connections have closed.
    await sleep(5000);
    kept.push(keptMb());
    const memory = `${show(kept.at(-1))} MB kept, ${show(process.memoryUsage.rss() / 1e6)} MB resident`;
    console.log(`  after ${show(total)} origins: ${memory}, ${lost} calls lost`);
  }
  verdict('memory is flat over 100,000 origins; target under 5% more than after 20,000', kept[1] < 1.05 * kept[0]);
}

async function withClient(title, measure) {
  console.log(`\n${title}`);
  const names = await startNameServer((name, family) =>
    name.startsWith('silent') ? undefined : family === 4 ? ['127.0.0.1'] : [],
  );
  // Several, so that the system does not run out of ports for closed connections.
  const servers = await Promise.all(Array.from({ length: 7 }, startServer));
  const ports = servers.map((server) => server.address().port);
  const resilience = createResilience({ service: 'bench', logLevel: 'silent' });
  const hooks = resilience.client({ name: 'hooks', anyOrigin: true, allowAddresses: ['127.0.0.1'] });
  await measure((name, id) => {
    const port = ports[Number(name.split('-').at(-1)) % ports.length];
    return hooks.post(`http://${name}.test:${port}/hook`, { json: { id }, idempotencyKey: `event-${id}` });
  });
  await resilience.close();
  for (const server of servers) server.close().closeAllConnections();
  names.stop();
}

export const ORIGIN_BENCHMARKS = {
  origins: () => withClient('Webhooks to 1,000 origins at 200 a second, half of them dead or hanging', halfBad),
  'origins-memory': () => withClient('One webhook to each of 100,000 origins', manyOrigins),
};
