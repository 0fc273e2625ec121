import { quantile } from '../bench/report.ts';

// What shed() must achieve with its defaults. The same traffic runs in the simulator and on real sockets.
// `/pool/:id` has 10 connections at 50 ms, so it serves 200 a second. `/cheap/:id` takes 5 ms. `/slowing` takes 5 ms,
// and from the end of the calm phase 1 ms more for every 3 ms that pass, up to 1 s.

export const CALM_MS = 2000;
export const PATIENCE_MS = 1000;
/** `POOL=3` shrinks the pool and its traffic, for a machine that cannot send 2,000 requests a second. */
export const POOL = Number(process.env.POOL ?? 10);
const CAPACITY = 20 * POOL;

export const slowingMs = (sinceStartMs) => 5 + Math.min(1000, Math.max(0, sinceStartMs - CALM_MS) / 3);

const isServed = ({ status, ms }) => status === 200 && ms <= PATIENCE_MS;
const crowd = (load) => ({ route: '/pool', perSecond: load * CAPACITY });
const calm = (...flows) => ({ ms: CALM_MS, flows });

function servedShare(name, flow, atLeast = 0.99) {
  return {
    name,
    atLeast,
    of(results) {
      const own = results.filter((result) => result.at >= CALM_MS && (flow === undefined || result.flow === flow));
      return own.filter(isServed).length / own.length;
    },
  };
}

function goodput(ms) {
  const of = (results) =>
    results.filter((result) => result.at >= CALM_MS && result.flow.route === '/pool' && isServed(result)).length /
    ((CAPACITY * ms) / 1000);
  return { name: 'goodput', atLeast: 0.9, of };
}

const addedP99 = {
  name: 'ms added to the p99',
  atMost: 150,
  of(results) {
    const settled = results.filter(({ at, status }) => at >= CALM_MS + 2000 && status === 200);
    return (
      quantile(
        settled.map(({ ms }) => ms),
        0.99,
      ) - 50
    );
  },
};

const refusals = {
  name: 'requests refused',
  atMost: 0,
  of: (all) => all.filter(({ status }) => status === 503).length,
};

const quiet = { route: '/pool', perSecond: 0.1 * CAPACITY, client: 'quiet' };
const cheap = { route: '/cheap', perSecond: 100 };
const critical = { route: '/pool', perSecond: 0.3 * CAPACITY, priority: 'critical' };
const slowing = { route: '/slowing', perSecond: 200 };
const pool = crowd(0.5);

/** A flow with no `client` comes from a new address each time. */
export const TARGETS = {
  "a quiet caller during another's tenfold flood": {
    phases: [
      calm(quiet, { ...crowd(0.5), client: 'loud' }),
      { ms: 8000, flows: [quiet, { ...crowd(10), client: 'loud' }] },
    ],
    figures: [servedShare('quiet caller served', quiet), goodput(8000)],
  },
  'a cheap route beside a saturated pool': {
    phases: [calm(cheap, crowd(0.7)), { ms: 6000, flows: [cheap, crowd(3)] }],
    figures: [servedShare('cheap route served', cheap), goodput(6000)],
  },
  'other routes while a dependency slows by degrees': {
    phases: [{ ms: CALM_MS + 8000, flows: [cheap, pool, slowing] }],
    figures: [servedShare('cheap route served', cheap), servedShare('pool served', pool), refusals],
  },
  'a 400 ms burst that leaves half a second of work': {
    phases: [calm(crowd(0.5)), { ms: 400, flows: [crowd(2.25)] }, { ms: 2000, flows: [crowd(0.2)] }],
    figures: [servedShare('served', undefined, 1)],
  },
  ...Object.fromEntries(
    [3, 10].map((load) => [
      `${load} times capacity`,
      {
        phases: [calm(critical, crowd(0.4)), { ms: 8000, flows: [critical, crowd(load - 0.3)] }],
        figures: [goodput(8000), servedShare('critical served', critical), addedP99],
      },
    ]),
  ),
};

export function isMet({ atLeast = -Infinity, atMost = Infinity }, value) {
  return value >= atLeast && value <= atMost;
}
