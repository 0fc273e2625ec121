// Made-up history for the dashboards: each story runs in a cluster of its own, and goes wrong for its last minutes.
import { CATALOGUE } from '../../packages/telemetry/src/catalogue.ts';
import { END, History } from '../review/history.ts';

const MINUTES = 60;
export const TROUBLE_MINUTE = 46;
export const timeOf = (minute) => END / 1000 - (MINUTES - minute) * 60;

const BOUNDS = [0.05, 0.1, 0.5, 2.5, 5];
const ROUTES = [
  { http_request_method: 'GET', http_route: '/products' },
  { http_request_method: 'POST', http_route: '/checkout' },
  { http_request_method: 'POST', http_route: '/graphql', operation: 'GetCart' },
];
const STATUSES = { success: '200', error: '502', limited: '429', shed: '503', aborted: '499' };
const DEPENDENCIES = ['orders', 'payments', 'search'];

const always = (value) => () => value;
const inTrouble =
  (value, usual = 0) =>
  (minute) =>
    minute > TROUBLE_MINUTE ? value : usual;
const ripple = (minute) => 1 + 0.04 * Math.sin(minute * 1.3) + 0.02 * Math.sin(minute * 3.1);

/** Writes one target's series. It throws at a label or a value that the catalogue does not have. */
function target(history, labels, { scrapeSeconds = 15, since = 0 }) {
  const write = (key, own, valueAt, suffix = '') => {
    const { name, labels: known } = CATALOGUE[key];
    for (const [label, value] of Object.entries(own)) {
      if (label !== 'le' && (!(label in known) || known[label]?.includes(value) === false))
        throw new Error(`${name} has no ${label}="${value}"`);
    }
    history.gauge(name + suffix, labels, own, (minute) => {
      const value = valueAt(minute);
      return minute >= since && (minute * 60) % scrapeSeconds === 0 && value;
    });
  };
  const counter = (key, own, perSecondAt, suffix) => {
    let total = 0;
    write(key, own, (minute) => (total += perSecondAt(minute) * ripple(minute) * history.every * 60), suffix);
  };
  const histogram = (key, own, perSecondAt, slowAt = always(0)) => {
    counter(key, own, perSecondAt, '_count');
    for (const bound of [...BOUNDS, Infinity]) {
      const within = (minute) => (bound > 2.5 ? 1 : (1 - slowAt(minute)) * (bound === 0.05 ? 0.8 : 1));
      const le = bound === Infinity ? '+Inf' : String(bound);
      counter(key, { ...own, le }, (minute) => perSecondAt(minute) * within(minute), '_bucket');
    }
  };
  return { gauge: write, counter, histogram };
}

/** `routes` gives each route's requests a second by outcome, and `failing` each dependency's share of failures. */
function instance(to, service) {
  const {
    load = 10,
    routes = {},
    slow = always(0),
    dependencies = DEPENDENCIES,
    failing = {},
    deploysAt,
    more,
  } = service;
  const traffic = ROUTES.map((route) => ({ route, rates: routes[route.http_route] ?? { success: always(load) } }));
  const total =
    (...outcomes) =>
    (minute) =>
      traffic.reduce((sum, { rates }) => outcomes.reduce((part, each) => part + (rates[each]?.(minute) ?? 0), sum), 0);
  for (const outcome of CATALOGUE.requests.labels.outcome) to.counter('requests', { outcome }, total(outcome));
  to.histogram('servedDuration', {}, total('success', 'error'), (minute) => slow(minute) / ROUTES.length);
  for (const { route, rates } of traffic) {
    for (const [outcome, rate] of Object.entries(rates)) {
      const labels = { ...route, http_response_status_code: STATUSES[outcome] };
      to.histogram('serverDuration', labels, rate, route.http_route in routes ? slow : undefined);
    }
  }
  to.counter('limitDecisions', { limit: 'api', decision: 'allowed' }, total('success', 'error'));
  to.counter('limitDecisions', { limit: 'api', decision: 'refused' }, total('limited'));

  for (const dependency of dependencies) {
    const of = { kind: 'client', dependency };
    const fails = failing[dependency] ?? always(0);
    to.counter('calls', { ...of, result: 'success' }, (minute) => load * (1 - fails(minute)));
    to.counter('calls', { ...of, result: 'failure' }, (minute) => load * fails(minute));
    to.histogram('attemptDuration', of, always(load));
    to.counter(
      'clientDuration',
      { dependency, http_response_status_code: '503', error_type: '503' },
      (minute) => load * fails(minute),
      '_count',
    );
    to.gauge('dependencyHealthy', of, (minute) => Number(fails(minute) < 1));
    to.gauge('breakerForced', of, always(0));
    to.gauge('breakerState', { ...of, state: 'open' }, (minute) => Number(fails(minute) === 1));
    to.gauge('breakerState', { ...of, state: 'half-open' }, always(0));
    to.counter('breakerTransitions', { ...of, to: 'open' }, (minute) => (fails(minute) === 1 ? 0.03 : 0));
  }

  const isNew = (minute) => minute >= deploysAt;
  const build = (app_version) => ({ app_version, muruna_version: '0.2.0', node_version: '22.14.0' });
  to.gauge('buildInfo', build('1.41.0'), (minute) => !isNew(minute) && 1);
  to.gauge('buildInfo', build('1.42.0'), (minute) => isNew(minute) && 1);
  to.gauge('startTime', {}, (minute) => timeOf(isNew(minute) ? deploysAt : -3000));
  const busy = (minute) =>
    Math.min(0.97, 0.02 + total('success', 'error')(minute) / 120 + total('limited')(minute) / 1000);
  to.counter('loopTime', { state: 'active' }, busy);
  to.counter('loopTime', { state: 'idle' }, (minute) => 1 - busy(minute));
  to.counter('cpu', {}, busy);
  const steady = {
    draining: 0,
    overridesActive: 0,
    activeRequests: load / 5,
    heapUsed: 2e8,
    heapLimit: 2e9,
    residentMemory: 3e8,
    loopDelayMax: 0.02,
  };
  for (const [key, value] of Object.entries(steady)) to.gauge(key, {}, always(value));
  more?.(to);
}

/** A route of which this share fails, given the minute. */
const failingRoute = (shareAt) => ({
  success: (minute) => 10 * (1 - shareAt(minute)),
  error: (minute) => 10 * shareAt(minute),
});
const twice = (service) => [service, service];

/** Moves every series that the other stories leave alone. */
function everythingElse(to) {
  const [on, off, some] = [inTrouble(1), inTrouble(0, 1), inTrouble(5)];
  const of = { kind: 'client', dependency: 'search' };
  const queue = { kind: 'client', name: 'search', queue: 'bulkhead' };
  const [limit, shed, pool, host] = [{ limit: 'api' }, { shed: 'all' }, { pool: 'main' }, { host: 'tax.example.com' }];
  const gauges = [
    ['limitQuota', limit, always(100)],
    ['limitWindow', limit, always(60)],
    ['limitKeys', limit, some],
    ['limitMaxKeys', limit, always(100)],
    ['concurrencyRunning', limit, some],
    ['shedRunning', shed, some],
    ['shedConcurrencyLimit', shed, always(8)],
    ['idempotencyFullness', { name: 'orders' }, inTrouble(0.5)],
    ['callsInFlight', of, some],
    ['bulkheadLimit', of, always(5)],
    ['retryBudget', of, off],
    ['paceLimit', of, always(20)],
    ['endpointBreakersOpen', { ...of, scope: 'endpoint', endpoint: 'GET /find', state: 'open' }, on],
    ['queueDepth', queue, some],
    ['queueCapacity', queue, always(5)],
    ['queueDepth', { kind: 'shed', name: 'all', queue: 'shed' }, some],
    ['poolSize', pool, always(5)],
    ['poolInUse', pool, some],
    ['poolWaiting', pool, some],
    ['watchedInFlight', host, some],
    ['storeHealthy', {}, off],
    ['policyFileHealthy', {}, off],
    ['featureEnabled', { feature: 'reviews' }, off],
  ];
  const counters = [
    ['concurrencyDecisions', { ...limit, decision: 'refused' }],
    ['idempotency', { name: 'orders', outcome: 'replayed' }],
    ['shedDecisions', { ...shed, priority: 'low', decision: 'shed' }],
    ['shedDecisions', { ...shed, priority: 'low', decision: 'expired' }],
    ['attempts', { ...of, outcome: 'neutral' }],
    ['throttled', of],
    ['retries', of],
    ['retriesDenied', { ...of, reason: 'budget' }],
    ['timeouts', { ...of, scope: 'attempt' }],
    ['rejections', { ...of, reason: 'bulkhead' }],
    ['hedges', { ...of, result: 'won' }],
    ['fallbacks', { ...of, source: 'stale' }],
    ['faults', { ...of, fault: 'error' }],
    ['watchedCalls', { ...host, result: 'failure' }],
    ['storeOutages', {}],
    ['controlDenials', { reason: 'bad_token' }],
    ['warnings', {}],
    ['droppedLogLines', {}],
  ];
  for (const [key, labels, valueAt] of gauges) to.gauge(key, labels, valueAt);
  for (const [key, labels] of counters) to.counter(key, labels, some);
  to.counter('overrideChanges', { action: 'set' }, (minute) => (minute === 52 ? 1 / 15 : 0));
  to.counter('clientDuration', { dependency: 'search', http_response_status_code: '401' }, some, '_count');
  const marked = { ...ROUTES[2], http_response_status_code: '200', error_type: 'Error' };
  to.histogram('serverDuration', marked, inTrouble(10));
  to.histogram('shedWait', shed, some);
  to.histogram('watchedDuration', host, some, on);
  to.histogram('attemptDuration', { kind: 'policy', dependency: 'ledger' }, always(5), on);
  for (const [replica, isOut] of [
    ['https://search-1', on],
    ['https://search-2', always(0)],
  ]) {
    to.gauge('replicaState', { ...of, replica, state: 'in' }, (minute) => 1 - isOut(minute));
    to.gauge('replicaState', { ...of, replica, state: 'out' }, isOut);
    to.gauge('replicaState', { ...of, replica, state: 'forced' }, always(0));
    to.gauge('replicaLatency', { ...of, replica }, always(0.03));
    to.counter('replicaAttempts', { ...of, replica, outcome: 'failure' }, isOut);
  }
}

const EVERYTHING = {
  routes: {
    '/checkout': failingRoute(inTrouble(1)),
    '/products': { success: inTrouble(90, 10), limited: inTrouble(200) },
  },
  slow: inTrouble(0.5),
  failing: { orders: inTrouble(1), payments: inTrouble(1) },
  deploysAt: TROUBLE_MINUTE,
  more: everythingElse,
};
const leaking = (to) => {
  to.gauge('draining', {}, (minute) => Number(minute > 55));
  to.gauge('heapUsed', {}, inTrouble(9, 1));
  to.gauge('heapLimit', {}, always(10));
};
const rising = (minute) => Math.min(0.9, Math.max(0, (minute - TROUBLE_MINUTE) / 6));
const FORTY = Array.from({ length: 40 }, (_, index) => `partner-${index + 1}`);

/** For each story, the instances of each job. A function writes a target's series by itself. */
export const STORIES = {
  healthy: { shop: twice({}) },
  idle: { shop: twice({ load: 0 }) },
  deadDependency: {
    shop: twice({ routes: { '/checkout': failingRoute(inTrouble(1)) }, failing: { payments: inTrouble(1) } }),
  },
  cascade: {
    shop: twice({
      routes: { '/checkout': failingRoute(inTrouble(0.7)) },
      slow: inTrouble(0.6),
      failing: { orders: inTrouble(0.7) },
    }),
    orders: [
      {
        routes: { '/checkout': failingRoute(inTrouble(0.8)) },
        dependencies: ['stock'],
        failing: { stock: inTrouble(0.8) },
      },
    ],
    stock: [
      { routes: { '/checkout': failingRoute(rising) }, dependencies: ['stock-db'], failing: { 'stock-db': rising } },
    ],
  },
  flood: { shop: twice({ routes: { '/products': { success: inTrouble(25, 10), limited: inTrouble(300) } } }) },
  badDeploy: { shop: [{}, { deploysAt: TROUBLE_MINUTE, routes: { '/graphql': failingRoute(inTrouble(0.9)) } }] },
  young: { shop: twice({ since: 50 }) },
  fortyDependencies: {
    shop: [
      {
        dependencies: FORTY,
        failing: Object.fromEntries(FORTY.slice(0, 12).map((name, index) => [name, inTrouble(1 - index / 13)])),
      },
    ],
  },
  ...Object.fromEntries(
    [15, 30, 60].map((scrapeSeconds) => [
      `everything${scrapeSeconds}`,
      {
        shop: [{ ...EVERYTHING, scrapeSeconds }, leaking, otherExporter],
        orders: [{ scrapeSeconds, dependencies: ['stock'], failing: { stock: inTrouble(1) } }],
        java: [otherExporter],
      },
    ]),
  ),
};

/** A program without Muruna, with the same standard metrics. Its callers hang up, and it keeps restarting. */
function otherExporter(to) {
  to.histogram(
    'serverDuration',
    { http_request_method: 'GET', http_route: '/other', http_response_status_code: '499' },
    always(500),
  );
  to.counter('clientDuration', { http_response_status_code: '401', error_type: '401' }, always(500), '_count');
  to.gauge('startTime', {}, (minute) => timeOf(Math.floor(minute / 3) * 3));
  to.counter('cpu', {}, always(4));
  for (const key of ['heapUsed', 'residentMemory', 'activeRequests', 'loopDelayMax']) to.gauge(key, {}, always(1e9));
}

/** Gives the URL of a Prometheus that holds every story. */
export function serveFleet(clusterOf = (story) => story) {
  const history = new History(MINUTES, 0.25);
  for (const [story, jobs] of Object.entries(STORIES)) {
    for (const [job, instances] of Object.entries(jobs)) {
      for (const [index, each] of instances.entries()) {
        const name = `${each === otherExporter ? 'other' : job}-${index + 1}`;
        const to = target(history, { cluster: clusterOf(story), namespace: 'live', job, instance: name }, each);
        if (typeof each === 'function') each(to);
        else instance(to, each);
      }
    }
  }
  // A sample must last until the slowest scrape's next.
  history.every = 1;
  return history.serve();
}
