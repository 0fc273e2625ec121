import { allHave } from '../../demo/src/rig/narrator.ts';
import { Traffic } from '../../demo/src/rig/traffic.ts';
import { startStore } from './store.ts';
import { startSupervised } from './supervisor.ts';
import { eventually, sample } from './waiting.ts';

const page = () => ({ path: '/page' });
const levels = (index) => ({ path: `/levels/${index}` });
const track = (index) => ({ path: `/track/${index}` });

const STOCK_DEADLINE = { SETTINGS: 'clients.stock', DEADLINE_MS: '100' };
const PATIENCE_MS = 1500;

class ImpatientTraffic extends Traffic {
  constructor(store) {
    super({ checkouts: [store] });
    this.url = store.url;
  }

  send({ path }) {
    return fetch(`${this.url}${path}`, { signal: AbortSignal.timeout(PATIENCE_MS) })
      .then(async (reply) => ({ status: reply.status, body: await reply.json() }))
      .catch(() => ({ status: 0 }));
  }
}

/** Sets faults and starts traffic. The traffic outlasts the faults, so that Undo has something to judge. */
const breaks =
  (given, perSecond, ...visits) =>
  ({ store, traffic }) => {
    const before = { ...store.faults };
    Object.assign(store.faults, given);
    for (const visit of visits) traffic.start(perSecond, visit);
    return () => Object.assign(store.faults, before);
  };

/** A witness that sends ten requests. */
const sees =
  (claim, visit, isTrue = (answers) => allHave(200, answers)) =>
  async ({ traffic }, narrator) =>
    narrator.check(claim, isTrue((await sample(traffic, 10, 10, visit)).answers));

const areDegraded = (wanted) => (answers) => answers.every(({ body }) => body?.degraded === wanted);

/** Starts traffic, and waits until Prometheus has seen it for as long as the alert asks. */
async function becomeBusy({ traffic, prometheus, job }) {
  const flow = traffic.start(20, page);
  await eventually(
    async () => (await prometheus.query(`sum(rate(muruna_requests_total{job="${job}"}[1h])) > 2`)).length,
  );
  return flow;
}

/** Each has a service of its own, which `start` gives and its name is the job of, so they can run together. */
export const STORE_DRILLS = {
  'broken-feature': {
    story: 'A bug in an optional feature fails every page.',
    ending: 'The fix is deployed.',
    alert: 'MurunaAvailabilityBurn',
    labels: { severity: 'page' },
    choices: { FEATURE: 'reviews' },
    start: startStore,
    inject: breaks({ inReviews: () => Promise.reject(new Error('a bug')) }, 10, page),
    witness: sees('Every page is served.', page),
  },

  'slow-dependency': {
    story: 'Stock takes a second to answer, which is within its timeout.',
    ending: 'Stock is quick again.',
    alert: 'MurunaLatencyBurn',
    labels: { severity: 'page' },
    choices: STOCK_DEADLINE,
    start: startStore,
    inject: breaks({ stockMs: 1000 }, 10, levels),
    witness: sees('Callers get the fallback, and do not wait for stock.', levels, areDegraded(true)),
  },

  'broken-endpoint': {
    story: "One of stock's two endpoints answers 500.",
    ending: 'The endpoint is mended.',
    alert: 'MurunaEndpointBreakerOpen',
    labels: { severity: 'page', endpoint: 'GET /track/:id' },
    start: (place) => startStore(place, { breaker: { consecutiveFailures: 10, openMs: 1000 } }),
    inject: breaks({ isTrackingDown: true }, 10, levels, track),
    witness: sees('The other endpoint gives real answers.', levels, areDegraded(false)),
  },

  'full-queue': {
    story: 'Calls outgrow a bulkhead of two, though stock has room for more.',
    ending: 'Calls take less time again.',
    alert: 'MurunaQueueFilling',
    labels: { severity: 'page', queue: 'bulkhead' },
    choices: { CONCURRENCY: '50' },
    course: 'bulkhead.concurrency',
    start: (place) => startStore(place, { bulkhead: { concurrency: 2, queue: 10 } }),
    inject: breaks({ stockMs: 400 }, 15, levels),
    witness: sees('Every caller gets a real answer.', levels, areDegraded(false)),
  },

  'costly-feature': {
    story: 'An optional feature makes each page ask the database three times, which is more than it can do.',
    ending: 'The feature is made cheap.',
    alert: 'MurunaSheddingLoad',
    labels: { severity: 'page' },
    choices: { FEATURE: 'reviews' },
    course: 'muruna feature',
    start: startStore,
    inject: breaks(
      { inReviews: (database) => Promise.all(['a', 'b', 'c'].map((text) => database.search(text))) },
      40,
      page,
    ),
    witness: sees('Every page is served.', page),
  },

  'impatient-callers': {
    story: 'Stock takes 3 s, and callers wait for half of that.',
    ending: 'Stock is quick again.',
    alert: 'MurunaCallersHangingUp',
    labels: { severity: 'page' },
    choices: STOCK_DEADLINE,
    start: startStore,
    traffic: (store) => new ImpatientTraffic(store),
    inject: breaks({ stockMs: 3000 }, 20, levels),
    witness: sees('Every caller is answered before it gives up.', levels),
  },

  'dead-service': {
    story: 'The only instance stops answering.',
    alert: 'MurunaServiceSilent',
    labels: { severity: 'page', missing: 'metrics' },
    start: startStore,
    async inject({ store, traffic }) {
      traffic.start(5, page);
      await store.stop();
    },
    byHand: { step: 'Restart instances', act: ({ store }) => store.start() },
    witness: sees('Every page is served.', page),
  },

  'lost-traffic': {
    story: 'After a change, the load balancer sends the service nothing.',
    alert: 'MurunaServiceSilent',
    labels: { severity: 'page', missing: 'requests' },
    start: startStore,
    async inject(rig) {
      await (await becomeBusy(rig)).stop();
    },
    byHand: { step: 'Roll back the last change', act: ({ traffic }) => traffic.start(5, page) },
    witness: sees('Every page is served.', page),
  },

  'crash-loop': {
    story: 'A new version is deployed, and crashes soon after each start.',
    alert: 'MurunaInstanceRestarting',
    labels: { severity: 'page' },
    start: startSupervised,
    async inject({ store }) {
      await store.deploy('2');
    },
    byHand: {
      step: 'roll that back',
      async act({ store, traffic }) {
        await store.deploy('1');
        await eventually(async () => (await traffic.send(page())).status === 200);
      },
    },
    witness: sees('The old version serves every page.', page, (answers) =>
      answers.every(({ body }) => body.version === '1'),
    ),
  },
};
