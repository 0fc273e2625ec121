import { describe, expect, it } from 'vitest';
import { courseOf } from './course.ts';
import { fleetOf } from './fleet.ts';
import { problemsOf, verdictOn } from './verdict.ts';

const NOW = 1_000_000;
const NONE = { failed: 0, rejected: 0, retries: 0, hedges: 0, timeouts: 0, fallbacks: 0 };
const ENDED = { agoMs: 8000, hasEnded: true };

/** As 0.2.0 reports it, unless a test adds to it. */
function instance(id, fields = {}) {
  return { id, startedAt: 0, reportedAt: NOW, ageMs: 0, traffic: [], lateRoutes: [], policyFile: null, ...fields };
}

function calling(counts = {}, { breaker = {}, fault = false, ...rest } = {}) {
  const shipping = {
    kind: 'client',
    name: 'shipping',
    settings: { timeoutMs: 30_000, retry: {}, bulkhead: { queue: 10 }, pace: false, fault },
    breaker: { state: 'closed', isForced: false, since: NOW, reason: 'started', ...breaker },
    queued: 0,
    paced: 0,
    endpoints: [],
    stuck: 0,
    longestMs: 0,
    deniedInARow: 0,
    lastMinute: { calls: 100, ...NONE, abandoned: 0, denied: 0, withoutToken: 0, ...counts },
    ...rest,
  };
  return instance('a', { dependencies: [shipping] });
}

/** Each number is the errors among 100 requests in two seconds, and the last is the latest. */
function serving(id, errors, { p50 = 10, abandoned = 0, ageMs = 0, ...fields } = {}) {
  const reportedAt = NOW - ageMs;
  const traffic = errors.map((count, index) => [
    reportedAt - (errors.length - 1 - index) * 2000,
    100,
    count,
    0,
    p50,
    p50,
    abandoned,
  ]);
  return instance(id, { traffic, ageMs, reportedAt, ...fields });
}

function judge(instances, status = {}) {
  const fleet = fleetOf({ now: NOW, redis: 'up', overrides: [], absent: [], kinds: [], instances, ...status });
  const problems = problemsOf(fleet, NOW);
  const lines = problems.map(({ level, title, controls }) =>
    [`${level}: ${title}`, ...controls.map(({ kind }) => kind)].join(' | '),
  );
  return { lines, problems, ...verdictOn(fleet, problems) };
}

it.each([
  [50, []],
  [95, ['warning: Most requests are answered 401 or 403']],
])('judges %i denials in 100 requests', (count, lines) => {
  const harms = [{ kind: 'denied', cause: '', count, lately: 0 }];
  const routes = [{ route: 'GET /a', requests: 100, lately: 0, longestMs: 0, harms }];
  expect(judge([serving('a', [0], { routes })]).lines).toEqual(lines);
});

describe('a dependency', () => {
  const narrow = (scope, state = 'open', since = NOW) => ({
    endpoints: [{ scope, endpoint: 'GET /a/:id', state, since }],
  });

  const UNCHECKED = { settings: { retry: {}, breaker: false, pace: false } };
  const hang = (more) => ({ stuck: 9, longestMs: 11_000, answeredLately: 0, ...more });
  const at = (answeredLately) => [{ endpoint: 'GET /a', count: 9, answeredLately }];

  it.each([
    [{ failed: 4, retries: 10 }, {}, undefined],
    [{ failed: 30 }, {}, 'critical: shipping is failing 30% of calls | allControls'],
    [{ failed: 30, fallbacks: 30 }, {}, 'warning: Fallbacks are hiding failures of shipping | allControls'],
    [{ failed: 80, retries: 9 }, UNCHECKED, 'critical: shipping is failing 80% of calls | allControls'],
    [{ failed: 95, retries: 9 }, UNCHECKED, 'critical: shipping is failing 95% of calls | stopRetries | forceOpen'],
    [{ slow: 40 }, {}, 'warning: Calls to shipping are slow | allControls'],
    [{ failed: 50, throttled: 50 }, { quota: 8 }, 'critical: Calls to shipping are over its quota | changePace'],
    [{ failed: 50, throttled: 50 }, { quota: 0 }, 'critical: Calls to shipping are over its quota | allControls'],
    [{}, hang(), 'critical: Calls to shipping are hanging | forceOpen'],
    [{}, hang({ answeredLately: 2 }), 'critical: Calls to shipping are hanging | allControls'],
    [
      {},
      hang({ answeredLately: 9, troubled: at(0) }),
      'critical: Calls to shipping are hanging, at GET /a | forceEndpoint',
    ],
    [
      {},
      hang({ answeredLately: 9, troubled: at(1) }),
      'critical: Calls to shipping are hanging, at GET /a | allControls',
    ],
    [{ rejected: 20 }, {}, 'critical: 20% of calls to shipping were not sent | allControls'],
    [{ retries: 40 }, {}, 'warning: Retries are hiding failures of shipping | allControls'],
    [
      { failed: 80 },
      { fault: { kind: 'reset', ratio: 0.8, latencyMs: 1 } },
      'critical: shipping is failing 80% of calls, with a fault injected | endFault',
    ],
    [{ abandoned: 60 }, { answeredLately: 0 }, 'critical: Calls to shipping are hanging | forceOpen'],
    [{ calls: 0 }, { stuck: 9, longestMs: 6000 }, 'critical: Calls to shipping are hanging | allControls'],
    [{}, { stuck: 1, longestMs: 6000 }, 'notice: Calls to shipping are hanging | allControls'],
    [{ denied: 5 }, { deniedInARow: 5 }, 'critical: shipping is rejecting our credentials'],
    [{ denied: 50 }, { deniedInARow: 5 }, undefined],
    [{ rejected: 90, withoutToken: 90 }, {}, 'critical: There is no token for shipping'],
    [{ failed: 80 }, { course: ENDED }, 'notice: shipping has recovered'],
    [{ abandoned: 80 }, { course: ENDED }, 'notice: shipping has recovered'],
    [
      { failed: 80 },
      { course: { agoMs: 40_000, hasEnded: false } },
      'warning: shipping is failing 80% of calls | allControls',
    ],
    [
      { failed: 80 },
      { course: { agoMs: 9000, hasEnded: false }, breaker: { since: NOW - 3000, reason: 'its probes succeeded' } },
      'notice: shipping has recovered',
    ],
    [
      { failed: 80 },
      { course: { agoMs: 30_000, hasEnded: false }, breaker: { state: 'half-open', since: NOW - 6000 } },
      'notice: The breaker for shipping is half-open',
    ],
    [
      { rejected: 80 },
      { stuck: 1, breaker: { state: 'half-open', since: NOW - 6000 } },
      'critical: The breaker for shipping is half-open | allControls',
    ],
    [{ rejected: 30 }, narrow('endpoint'), 'critical: The breaker for GET /a/:id of shipping is open | allControls'],
    [{}, narrow('endpoint', 'half-open', 0), 'notice: The breaker for GET /a/:id of shipping is half-open'],
    [{ failed: 7, rejected: 30 }, narrow('item'), 'notice: Calls to shipping are stopped for a few URLs or keys'],
    [{ failed: 50, rejected: 30 }, narrow('item'), 'critical: shipping is failing 80% of calls | allControls'],
  ])('with the counts %j and %j', (counts, report, expected) => {
    expect(judge([calling(counts, report)]).lines).toEqual(expected ? [expected] : []);
  });

  it.each([
    ['just before its trouble', 50, 1000, 'undo'],
    ['because of its trouble', 50, -1000, 'allControls'],
    ['long before its trouble', 50, 60_000, 'allControls'],
    ['upwards', 60_000, 1000, 'allControls'],
  ])('whose timeout was overridden %s', (_name, value, afterMs, control) => {
    const overrides = [{ path: 'clients.shipping.timeoutMs', value, undoTo: 30_000, at: 5000 }];
    const failing = calling({ failed: 80, timeouts: 80 }, { troubledSince: 5000 + afterMs });
    expect(judge([failing], { overrides }).problems[0].controls).toMatchObject([{ kind: control }]);
  });

  it('is in trouble while it is on any one instance', () => {
    const recovered = calling({ failed: 50 }, { course: ENDED });
    expect(judge([recovered, calling({ failed: 50 })]).lines).toEqual([
      'critical: shipping is failing 50% of calls | allControls',
    ]);
    expect(judge([calling(), calling({}, { breaker: { state: 'open' }, queued: 10 })]).lines).toEqual([
      'critical: The bulkhead for shipping is full | allControls',
      'warning: The breaker for shipping is open on 1 of 2 instances | allControls',
    ]);
  });

  it('is counted over all instances', () => {
    const { problems } = judge([calling(), calling({ abandoned: 60 })]);
    expect(problems[0].detail).toBe('In the last minute callers gave up on 60 of 200 calls.');
  });
});

describe('instances', () => {
  const good = serving('a', [0, 0]);
  const late = (stuck) => [{ route: 'GET /cart', stuck, longestMs: 7000 }];

  it.each([
    [serving('b', [60, 60]), 'critical: Instance b is failing 60% of requests'],
    [serving('b', [60, 0, 0, 0]), 'notice: Requests have recovered'],
    [serving('b', [0], { p50: 900 }), 'warning: Instance b is slower than the rest'],
    [serving('b', [0], { ageMs: 4000 }), 'warning: Instance b has stopped reporting'],
    [instance('b', { lateRoutes: late(20) }), 'critical: Instance b is hanging'],
    [serving('b', [0], { abandoned: 90, lateRoutes: late(0) }), 'critical: Instance b is hanging'],
  ])('are compared: %#', (other, expected) => {
    expect(judge([good, other]).lines).toEqual([expected]);
  });

  it('that fail alike are one problem', () => {
    expect(judge([serving('a', [20]), serving('b', [40])]).lines).toEqual([
      'critical: The service is failing 30% of requests',
    ]);
  });

  it('that die while failing stay a problem, with their errors', () => {
    const { lines, problems } = judge([good], { absent: [serving('b', [14], { state: 'silent', ageMs: 90_000 })] });
    expect(lines).toEqual(['critical: Instance b has stopped reporting']);
    expect(problems[0].detail).toContain('14 of 100 requests (14%)');
  });

  it('that were replaced become a note, and those that shut down are nothing', () => {
    const linesFor = (state, ageMs, ...others) =>
      judge([good, ...others], { absent: [serving('b', [0], { state, ageMs })] }).lines;
    expect(linesFor('restarted', 9000)).toEqual(['warning: Instance b was replaced without shutting down']);
    expect(linesFor('silent', 200_000, instance('c', { startedAt: NOW - 190_000 }))).toEqual([
      'notice: Instance b was replaced without shutting down',
    ]);
    expect(linesFor('stopped', 9000)).toEqual([]);
  });

  it('that are frozen between requests by design are no problem', () => {
    expect(judge([good], { absent: [serving('b', [0], { state: 'silent', freezesWhenIdle: true })] }).lines).toEqual(
      [],
    );
  });
});

/** A route with 600 requests in the minute. Each harm is its kind, its count and its cause. */
function route(name, ...harms) {
  const all = harms.map(([kind, count, cause = '']) => ({ kind, cause, count, lately: Math.ceil(count / 6) }));
  return { route: name, requests: 600, lately: 100, longestMs: 0, correlationId: 'c1', harms: all };
}

describe('what callers suffer', () => {
  const shop = (id, routes, more) =>
    instance(id, { routes, serving: { name: id, isDrained: false, takesRequests: true }, ...more });
  const quiet = [route('GET /b'), route('GET /c')];
  const linesFor = (...harms) => judge([shop('a', [route('GET /a', ...harms), ...quiet])]).lines;

  it.each([
    [['failed', 4], undefined],
    [['failed', 12], 'warning: GET /a is failing 2% of requests'],
    [['slow', 60], undefined],
    [['slow', 200], 'warning: Requests are slow at GET /a'],
    [['slow', 200, 'hosts.api.example'], 'warning: Unguarded calls to api.example are slow'],
    [['stuck', 1], 'notice: A few requests are hanging'],
    [['left', 100], undefined],
    [['left', 500], 'critical: Callers are disconnecting early'],
    [['refused', 2, 'routes.GET /a'], 'warning: GET /a is switched off'],
    [['refused', 300, 'concurrencyLimits.exports'], 'warning: The concurrency limit exports is rejecting requests'],
    [['refused', 300, 'idempotencys.orders'], 'warning: The idempotency middleware orders is rejecting requests'],
  ])('%j', (harm, expected) => {
    expect(linesFor(harm)).toEqual(expected ? [expected] : []);
  });

  it('takes a few long waits on a route that is new for exports, and more for a hang', () => {
    const linesWith = (count) => judge([shop('a', [{ ...route('GET /a', ['stuck', count]), isNew: true }])]).lines;
    expect([linesWith(3), linesWith(5)]).toEqual([
      ['notice: A few requests are hanging'],
      ['warning: Requests are hanging at GET /a'],
    ]);
  });

  it('blames a pool that code uses directly for waits with no other cause', () => {
    const holders = [{ name: 'direct', connections: 20 }];
    const pools = [{ name: 'db', size: 20, inUse: 20, waiting: 9, holders, policies: ['db'] }];
    expect(judge([shop('a', [route('GET /a', ['stuck', 60])], { pools })]).lines).toEqual([
      'critical: The pool of db is full: code that calls the pg pool directly holds 20 of 20 connections',
    ]);
  });

  it('is never clear when errors of several causes add up', () => {
    const lines = linesFor(['failed', 4], ['failed', 4, 'hosts.a'], ['failed', 4, 'hosts.b']);
    expect(lines).toHaveLength(1);
  });

  it('offers to drain a bad version only while as many others can serve', () => {
    const bad = (id) => shop(id, [route('GET /a', ['failed', 300])], { version: '2' });
    const good = shop('a', [route('GET /a')], { version: '1' });
    expect(judge([good, bad('b')]).lines).toEqual([
      'critical: Instance b is failing 50% of requests, on version 2 | drain',
    ]);
    expect(judge([good, bad('b'), bad('c')]).lines).toEqual([
      'critical: 2 instances are failing 50% of requests, on version 2',
    ]);
  });

  it.each([
    [{}, 'critical: Instance b is having trouble calling shipping | drain'],
    [{ throttled: 50 }, 'critical: Calls to shipping are over its quota | changePace'],
  ])('offers to drain the one instance whose calls fail, unless a quota that all share is spent: %j', (more, line) => {
    const fine = shop('a', [route('GET /a')], { dependencies: calling().dependencies });
    const { dependencies } = calling({ failed: 50, ...more }, { quota: 8 });
    expect(
      judge([fine, shop('b', [route('GET /a', ['failed', 300, 'clients.shipping'])], { dependencies })]).lines,
    ).toEqual([line]);
  });

  it('blames no instance where one of 0.2.0 fails as the rest do', () => {
    const failing = { ...route('GET /a', ['failed', 300]), error: { type: 'TypeError', count: 300 } };
    const { lines } = judge([serving('a', [50, 50]), shop('b', [failing])]);
    expect(lines).toEqual(['critical: GET /a is failing 50% of requests with TypeError']);
  });

  it('stays critical when an overload outlasts an override of the shed', () => {
    const linesWith = (low) => {
      const lastMinute = { admitted: 300, shed: 300, low };
      const sheds = [{ name: 'front', settings: { mode: 'enforce', minPriority: 'normal' }, lastMinute }];
      return judge([shop('a', [route('GET /a', ['refused', 300, 'sheds.front'])], { sheds })]).lines;
    };
    expect(linesWith(0)).toEqual(['critical: Overload: front is shedding 50% of requests']);
    expect(linesWith(300)).toEqual(['critical: front is set to admit normal and critical | changeAdmission']);
  });
});

it('tells a limit that lacks Redis from a quota', () => {
  const linesFor = (unavailable, onStoreFailure) => {
    const settings = { limit: 5, windowMs: 1000, mode: 'enforce', onStoreFailure };
    const limits = [{ name: 'api', settings, lastMinute: { allowed: 1, refused: 9, observed: 0, unavailable } }];
    return judge([instance('a', { limits })], { redis: 'down' }).lines.filter((line) => line.includes('api'));
  };
  expect(linesFor(9, 'refuse')).toEqual([
    'critical: The api limit is refusing requests because Redis is unavailable | countLocally',
  ]);
  expect(linesFor(9, 'local')).toEqual(['notice: The api limit no longer refuses requests because of Redis']);
  expect(linesFor(0, 'local')).toEqual(['warning: The api limit is refusing 90% of its requests | topClients']);
});

it('gives an all-clear only on evidence, and says what it cannot see', () => {
  expect(judge([instance('a')]).headline).toBe('No recent traffic');
  expect(judge([serving('a', [0])])).toMatchObject({
    headline: 'All clear',
    detail: expect.stringMatching(/100 requests.*does not report slow routes/),
  });
});

it.each([
  [
    'an outage and a few successes',
    [
      [9, 9],
      [1, 0],
      [1, 0],
      [1, 0],
    ],
    true,
  ],
  [
    'an outage and no traffic',
    [
      [9, 9],
      [0, 0],
      [0, 0],
      [0, 0],
    ],
    false,
  ],
  [
    'one failure in ten, and ten successes',
    [
      [50, 5],
      [4, 0],
      [3, 0],
      [3, 0],
    ],
    false,
  ],
  [
    'an outage and everyday noise',
    [
      [500, 500],
      [500, 1],
      [500, 2],
      [500, 1],
    ],
    true,
  ],
  [
    'a gap of two seconds',
    [
      [500, 500],
      [500, 0],
    ],
    false,
  ],
])('judges whether trouble has ended after %s', (_name, counts, hasEnded) => {
  const samples = counts.map(([all, bad], index) => ({ all, bad, agoMs: (counts.length - index) * 2000 }));
  expect(courseOf(samples)?.hasEnded).toBe(hasEnded);
});
