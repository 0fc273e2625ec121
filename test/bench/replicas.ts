import { setTimeout as sleep } from 'node:timers/promises';
import { createResilience } from 'muruna';
import { pino } from 'pino';
import { listen } from '../../demo/src/rig/listen.ts';
import { startNginx } from '../support/nginx.ts';
import { freePort, startService } from '../support/processes.ts';
import { show, verdict } from './report.ts';

const GAP_MS = 10;
const USUAL_MS = 5;

/** nginx keeps its passive checks (max_fails=1, fail_timeout=10s), and is given Muruna's timeout and more reasons to move on. */
const NGINX = `proxy_http_version 1.1; proxy_set_header Connection ""; proxy_connect_timeout 2s; proxy_read_timeout 2s;
  proxy_next_upstream error timeout http_500 http_503;`;

/** Each takes the replicas' URLs, and gives a function that says whether a call succeeded. */
const CONTENDERS = {
  async muruna(urls) {
    const resilience = createResilience({ service: 'bench', logger: pino({ level: 'silent' }) });
    const stock = resilience.client({ name: 'stock', baseUrl: urls });
    const call = (method, path) => stock[method](path).then(Boolean, () => false);
    return { call, stop: () => resilience.close() };
  },
  async nginx(urls) {
    const { url, stop } = await startNginx(NGINX, urls, 'keepalive 32;');
    const call = (method, path) =>
      fetch(url + path, { method }).then(
        (reply) => reply.arrayBuffer().then(() => reply.ok),
        () => false,
      );
    return { call, stop };
  },
};

/** Sends 100 calls a second, without waiting for answers, until `isOver`. */
async function load({ call }, methods, isOver, firstId = 0) {
  const calls = [];
  for (const startedAt = performance.now(); !isOver(calls.length); ) {
    calls.push(call(methods[calls.length % methods.length], `/items/${firstId + calls.length}`));
    await sleep(Math.max(0, startedAt + calls.length * GAP_MS - performance.now()));
  }
  return { sent: calls.length, failed: (await Promise.all(calls)).filter((isOk) => !isOk).length };
}

const answer = (status, ms) => (res) => setTimeout(() => res.writeHead(status).end(), ms);

/** After a healthy second, the first replica does `misbehave` for five, or is dead without it. */
async function withFault(start, method, misbehave) {
  const behaviours = Array(3).fill(answer(200, USUAL_MS));
  const seen = behaviours.map(() => []);
  const serve = (index) =>
    listen((req, res) => {
      seen[index].push(Number(req.url.split('/').at(-1)));
      behaviours[index](res);
    });
  const servers = await Promise.all([0, 1, 2].map(serve));
  const contender = await start(servers.map(({ url }) => url));
  await load(contender, [method], (sent) => sent === 100, -100);
  if (misbehave) behaviours[0] = misbehave;
  else await servers[0].close();
  const result = await load(contender, [method], (sent) => sent === 500);
  await Promise.all([contender.stop(), ...servers.map(({ close }) => close())]);
  const lateShare = seen[0].filter((id) => id >= 200).length / 300;
  return { ...result, twice: seen.flat().length - new Set(seen.flat()).size, lateShare };
}

async function withRestarts(start) {
  const ports = [await freePort(), await freePort(), await freePort()];
  const launch = (port) => startService(new URL('contenders/replica.mjs', import.meta.url), { PORT: String(port) });
  const replicas = await Promise.all(ports.map(launch));
  const contender = await start(ports.map((port) => `http://127.0.0.1:${port}`));
  let isOver = false;
  const result = load(contender, ['get', 'post'], () => isOver);
  for (const [index, port] of ports.entries()) {
    await sleep(1000);
    await replicas[index].stop('SIGTERM');
    replicas[index] = await launch(port);
  }
  await sleep(1000);
  isOver = true;
  return result.finally(() => Promise.all([contender, ...replicas].map((each) => each.stop())));
}

const lost = ({ failed, sent }) => `${failed} of ${sent} failed`;
const losesNone = ({ failed }) => failed === 0;
const reads = (what, misbehave) => [
  `${what}: no read fails`,
  (start) => withFault(start, 'get', misbehave),
  losesNone,
  lost,
];

const CASES = [
  reads('one is dead'),
  reads('one hangs', () => undefined),
  reads('one resets', (res) => res.socket.resetAndDestroy()),
  reads('one answers 503', answer(503, 0)),
  [
    'one answers 500: 97% of writes succeed, and none is sent twice',
    (start) => withFault(start, 'post', answer(500, 0)),
    ({ failed, sent, twice }) => failed <= 0.03 * sent && twice === 0,
    (result) => `${lost(result)}, ${result.twice} twice`,
  ],
  [
    'one is sixty times slower: after 2 s it gets under 2%',
    (start) => withFault(start, 'get', answer(200, 60 * USUAL_MS)),
    ({ lateShare }) => lateShare < 0.02,
    ({ lateShare }) => `${show(100 * lateShare)}%`,
  ],
  ['all restart in turn: no call fails', withRestarts, losesNone, lost],
];

export async function replicas() {
  console.log('\nreplicas: three, at 100 calls a second, beside nginx');
  for (const [claim, run, isMet, figures] of CASES) {
    const [ours, theirs] = await Promise.all([run(CONTENDERS.muruna), run(CONTENDERS.nginx)]);
    verdict(`${claim}: ${figures(ours)} (nginx: ${figures(theirs)})`, isMet(ours));
  }
}
