import { describe, expect, it } from 'vitest';
import { courseOf } from './course.ts';
import { fleetOf } from './fleet.ts';
import { problemsOf, verdictOn } from './verdict.ts';

const NOW = 1_000_000;
const ENDED = { agoMs: 8000, hasEnded: true };

/** As 0.1.0 reports it, unless a test adds to it. */
function instance(id, fields = {}) {
  return { id, startedAt: 0, reportedAt: NOW, ageMs: 0, traffic: [], policyFile: null, ...fields };
}

function calling(counts = {}, { breaker = {}, fault = false, ...rest } = {}) {
  const shipping = {
    kind: 'client',
    name: 'shipping',
    settings: { timeoutMs: 30_000, retry: {}, bulkhead: { queue: 10 }, pace: false, fault },
    breaker: { state: 'closed', isForced: false, since: NOW, reason: 'started', ...breaker },
    queued: 0,
    paced: 0,
    lastMinute: { calls: 100, failed: 0, rejected: 0, retries: 0, hedges: 0, timeouts: 0, fallbacks: 0, ...counts },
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
  const fleet = fleetOf({ now: NOW, redis: 'up', instances, ...status });
  const problems = problemsOf(fleet, NOW);
  const lines = problems.map(({ level, title, controls }) =>
    [`${level}: ${title}`, ...controls.map(({ kind }) => kind)].join(' | '),
  );
  return { lines, problems, ...verdictOn(fleet, problems) };
}

describe('a dependency', () => {
  const narrow = (scope, state = 'open', since = NOW) => ({
    endpoints: [{ scope, endpoint: 'GET /a/:id', state, since }],
  });

  it('warns that forcing the breaker open stops working calls, where most succeed', () => {
    const detail = (failed) => judge([calling({ failed, fallbacks: failed })]).problems[0].detail;
    expect(detail(30)).toContain('Forcing the breaker open stops those too');
    expect(detail(100)).not.toContain('Forcing');
  });

  it.each([
    [{ failed: 4, retries: 10 }, {}, undefined],
    [{ failed: 30 }, {}, 'critical: shipping is failing 30% of calls | allControls'],
    [{ failed: 30, fallbacks: 30 }, {}, 'warning: Fallbacks are hiding failures of shipping | forceOpen'],
    [{ failed: 80, retries: 9 }, {}, 'critical: shipping is failing 80% of calls | stopRetries | forceOpen'],
    [{ rejected: 20 }, {}, 'critical: 20% of calls to shipping were not sent | allControls'],
    [{ retries: 40 }, {}, 'warning: Retries are hiding failures of shipping | stopRetries | allControls'],
    [
      { failed: 80 },
      { fault: { kind: 'reset', ratio: 0.8, latencyMs: 1 } },
      'critical: shipping is failing 80% of calls, with a fault injected | endFault',
    ],
    [{ abandoned: 60 }, {}, 'critical: Calls to shipping are hanging | changeTimeout | forceOpen'],
    [
      { calls: 0 },
      { stuck: 9, longestMs: 6000 },
      'critical: Calls to shipping are hanging | changeTimeout | forceOpen',
    ],
    [{}, { stuck: 1, longestMs: 6000 }, 'notice: Calls to shipping are hanging | changeTimeout | allControls'],
    [{ denied: 5 }, { deniedInARow: 5 }, 'critical: shipping is rejecting our credentials'],
    [{ denied: 50 }, { deniedInARow: 5 }, undefined],
    [{ rejected: 90, withoutToken: 90 }, {}, 'critical: There is no token for shipping'],
    [{ failed: 80 }, { course: ENDED }, 'notice: shipping has recovered'],
    [{ abandoned: 80 }, { course: ENDED }, 'notice: shipping has recovered'],
    [{ failed: 80 }, { course: { agoMs: 40_000, hasEnded: false } }, 'warning: shipping is failing 80% of calls'],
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
    [
      { rejected: 30 },
      narrow('endpoint'),
      'critical: The breaker for GET /a/:id of shipping is open | forceEndpoint | forceEndpoint',
    ],
    [{}, narrow('endpoint', 'half-open', 0), 'notice: The breaker for GET /a/:id of shipping is half-open'],
    [{ failed: 7, rejected: 30 }, narrow('item'), 'notice: Single items of shipping are cut off'],
    [{ failed: 50, rejected: 30 }, narrow('item'), 'critical: shipping is failing 80% of calls | forceOpen'],
  ])('with the counts %j and %j', (counts, report, expected) => {
    expect(judge([calling(counts, report)]).lines).toEqual(expected ? [expected] : []);
  });

  it('is in trouble while it is on any one instance', () => {
    const recovered = calling({ failed: 50 }, { course: ENDED });
    expect(judge([recovered, calling({ failed: 50 })]).lines).toEqual([
      'critical: shipping is failing 50% of calls | forceOpen',
    ]);
    expect(judge([calling(), calling({}, { breaker: { state: 'open' }, queued: 10 })]).lines).toEqual([
      'critical: The bulkhead for shipping is full | changeTimeout | forceOpen',
      'warning: The breaker for shipping is open on 1 of 2 instances | allControls',
    ]);
  });

  it('is counted whole where some instances are of an earlier release', () => {
    const { problems } = judge([calling(), calling({ abandoned: 60 })]);
    expect(problems[0].detail).toBe('In the last minute callers gave up on 60 of 200 calls.');
  });
});

describe('instances', () => {
  const good = serving('a', [0, 0]);
  const late = (stuck) => [{ route: 'GET /cart', stuck, longestMs: 7000 }];

  it.each([
    [serving('b', [60, 60]), 'critical: Instance b is failing 60% of requests'],
    [serving('b', [60, 0, 0, 0]), 'notice: Instance b has recovered'],
    [serving('b', [0], { p50: 900 }), 'warning: Instance b is slower than the rest'],
    [serving('b', [0], { ageMs: 4000 }), 'warning: Instance b has stopped reporting'],
    [instance('b', { lateRoutes: late(20) }), 'critical: Requests are hanging at GET /cart on 1 of 2 instances'],
    [
      serving('b', [0], { abandoned: 90, lateRoutes: late(0) }),
      'critical: Requests are hanging at GET /cart on 1 of 2 instances',
    ],
  ])('are compared: %#', (other, expected) => {
    expect(judge([good, other]).lines).toEqual([expected]);
  });

  it('that fail alike are one problem', () => {
    expect(judge([serving('a', [20]), serving('b', [40])]).lines).toEqual([
      'critical: 30% of requests are ending in a server error',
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

it('tells a limit that lacks Redis from a quota', () => {
  const linesFor = (unavailable, onStoreFailure) => {
    const settings = { limit: 5, windowMs: 1000, mode: 'enforce', onStoreFailure };
    const limits = [{ name: 'api', settings, lastMinute: { allowed: 1, refused: 9, observed: 0, unavailable } }];
    return judge([instance('a', { limits })], { redis: 'down' }).lines.filter((line) => line.includes('api'));
  };
  expect(linesFor(9, 'refuse')).toEqual([
    'critical: The api limit is refusing requests because Redis is unavailable | countLocally',
  ]);
  expect(linesFor(9, 'local')).toEqual(['notice: The api limit has stopped refusing for want of Redis']);
  expect(linesFor(0, 'local')).toEqual([
    'warning: The api limit is refusing 90% of its requests | topClients | changeLimit | lookUpClient',
  ]);
});

it('gives an all-clear only on evidence, and says what it cannot see', () => {
  expect(judge([instance('a')]).headline).toBe('Nothing to judge by');
  expect(judge([serving('a', [0])])).toMatchObject({
    headline: 'All clear',
    detail: expect.stringMatching(/100 requests.*cannot report a hang/),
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
