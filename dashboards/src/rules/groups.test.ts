import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { gives, PASSED, promtool, series } from '../../../test/drills/promtool.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { ALERTS } from './groups.ts';

const SHIPPING = { kind: 'client', dependency: 'shipping' };
const of =
  (key, labels = {}) =>
  (...spans) =>
    series(key, labels, spans);
const requests = (outcome) => of('requests', { outcome });
const served = (...spans) => series('servedDuration', {}, spans, '_count');
const quick =
  (le) =>
  (...spans) =>
    series('servedDuration', { le }, spans, '_bucket');
const calls = (result) => of('calls', { ...SHIPPING, result });
const dependency = (key, labels) => of(key, { ...SHIPPING, ...labels });
const closed = dependency('breakerState', { state: 'closed' });
const narrow = (scope, state, labels) =>
  dependency('endpointBreakersOpen', { scope, state, endpoint: 'GET /track/:id', ...labels });
const replica = (name, state, ...spans) => dependency('replicaState', { replica: name, state })(...spans);
const probesFail = dependency('replicaAttempts', { replica: 'b', outcome: 'failure' });
const limit = (decision) => of('limitDecisions', { limit: 'api', decision });
const shed = (priority, decision) => of('shedDecisions', { shed: 'all', priority, decision });
const queue = (key) => of(key, { kind: 'client', name: 'shipping', queue: 'bulkhead' });
const loop = of('loopTime', { state: 'active' });
const denials = (reason) => of('controlDenials', { reason });

const replies =
  (status) =>
  (...spans) =>
    series('serverDuration', { http_response_status_code: status }, spans, '_count');
/** A start time that changes every so many minutes. */
const starts = (minutes, count) => of('startTime')(...Array.from({ length: count }, (_, run) => [minutes, 1000 + run]));
const build = (version) => of('buildInfo', { app_version: version });

const PAGE = ['page'];
const TICKET = ['ticket'];
const QUIET = [];

/** For each alert: a story, the severities that are firing at its end, its series, and any choices. */
const CASES = {
  MurunaAvailabilityBurn: [
    ['2% fail', PAGE, [requests('success')([20, 980]), requests('error')([20, 20])]],
    [
      '2% are shed beside a flood of 429s',
      PAGE,
      [requests('success')([20, 980]), requests('shed')([20, 20]), requests('limited')([20, 90_000])],
    ],
    ['0.8% fail, which only the slower pair sees', PAGE, [requests('success')([40, 992]), requests('error')([40, 8])]],
    ['0.2% fail for hours', TICKET, [requests('success')([120, 998]), requests('error')([120, 2])]],
    ['a quiet service fails every request', PAGE, [requests('error')([15, 1])]],
    ['everything fails under a loose objective', PAGE, [requests('error')([10, 100])], { availability: 0.8 }],
    [
      '2% fail under an objective of 95%',
      QUIET,
      [requests('success')([90, 980]), requests('error')([90, 20])],
      { availability: 0.95 },
    ],
    ['an outage ended 35 minutes ago', QUIET, [requests('success')([50, 1000]), requests('error')([15, 100], [35, 0])]],
    [
      '3% failed for the last 5 minutes of a good day',
      QUIET,
      [requests('success')([180, 1000]), requests('error')([175, 0], [5, 30])],
    ],
    [
      'callers make mistakes',
      QUIET,
      [requests('success')([20, 10]), requests('error')([20, 0]), requests('client_error')([20, 500])],
    ],
  ],
  MurunaLatencyBurn: [
    ['a fifth are slow', PAGE, [served([20, 100]), quick('0.5')([20, 80])]],
    ['2% are slow for hours', TICKET, [served([120, 100]), quick('0.5')([120, 98])]],
    [
      'a fifth are slow, with le as Prometheus 2 stores it',
      PAGE,
      [served([20, 100]), quick('1')([20, 80]), quick('10')([20, 100])],
      { latencySeconds: 1 },
    ],
    [
      'a fifth are slow, with le as Prometheus 3 stores it',
      PAGE,
      [served([20, 100]), quick('1.0')([20, 80]), quick('10.0')([20, 100])],
      { latencySeconds: 1 },
    ],
    ['0.5% are slow', QUIET, [served([120, 1000]), quick('0.5')([120, 995])]],
  ],
  MurunaBreakerOpen: [
    ['calls are rejected', PAGE, [closed([2, 1], [6, 0]), calls('rejected')([2, 0], [6, 50])]],
    ['it was open for two minutes', QUIET, [closed([6, 1], [2, 0]), calls('rejected')([6, 0], [2, 50])]],
    ['it is held open', QUIET, [closed([10, 0]), dependency('breakerForced')([10, 1]), calls('rejected')([10, 50])]],
    ['it idles half-open after a burst', QUIET, [closed([6, 0]), calls('failure')([1, 30], [5, 0])]],
  ],
  MurunaEndpointBreakerOpen: [
    ['an endpoint keeps failing', PAGE, [narrow('endpoint', 'open')([8, 1])]],
    ['scrapes now and then find it half-open', PAGE, [narrow('endpoint', 'open')([3, 1], [1, undefined], [4, 1])]],
    ['it was open for two minutes', QUIET, [narrow('endpoint', 'open')([4, 0], [2, 1], [2, 0])]],
    ['one caller repeats a bad item', QUIET, [narrow('item', 'open')([10, 1]), calls('rejected')([10, 50])]],
    [
      'nothing calls a half-open endpoint, while a bad item is refused',
      QUIET,
      [narrow('endpoint', 'half-open')([10, 1]), narrow('item', 'open')([10, 1]), calls('rejected')([10, 50])],
    ],
    ['it is held open', QUIET, [narrow('endpoint', 'forced')([10, 1]), calls('rejected')([10, 50])]],
  ],
  MurunaLastReplica: [
    [
      'one of two keeps failing',
      TICKET,
      [replica('a', 'in', [9, 1]), replica('b', 'out', [9, 1]), probesFail([9, 12])],
    ],
    [
      'two of three are left',
      QUIET,
      [replica('a', 'in', [9, 1]), replica('c', 'in', [9, 1]), replica('b', 'out', [9, 1]), probesFail([9, 12])],
    ],
    [
      'one restarts',
      QUIET,
      [replica('a', 'in', [9, 1]), replica('b', 'out', [7, 0], [2, 1]), probesFail([7, 0], [2, 12])],
    ],
    [
      'nothing has probed it since',
      QUIET,
      [replica('a', 'in', [9, 1]), replica('b', 'out', [9, 1]), probesFail([2, 5], [7, 0])],
    ],
    [
      'a host has only one address, which fails',
      QUIET,
      [replica('b', 'in', [9, 1]), replica('b', 'out', [9, 0]), probesFail([9, 12])],
    ],
  ],
  MurunaBreakerFlapping: [
    ['it closes every other minute', TICKET, [dependency('breakerTransitions', { to: 'closed' })([15, 0.5])]],
    [
      'one outage is probed again and again',
      QUIET,
      [
        dependency('breakerTransitions', { to: 'open' })([15, 12]),
        dependency('breakerTransitions', { to: 'closed' })([14, 0], [1, 1]),
      ],
    ],
  ],
  MurunaRetryStorm: [
    ['retries add half', PAGE, [calls('success')([10, 600]), dependency('retries')([10, 300])]],
    [
      'the client is for any origin',
      QUIET,
      [calls('success')([10, 600]), dependency('retries')([10, 300]), dependency('anyOrigin')([10, 1])],
    ],
    ['retries add a tenth', QUIET, [calls('success')([10, 600]), dependency('retries')([10, 60])]],
    [
      'a burst of two minutes has ended',
      QUIET,
      [calls('success')([12, 600]), dependency('retries')([5, 0], [2, 1200], [5, 0])],
    ],
  ],
  MurunaFallbacksHidingOutage: [
    [
      'a quiet service has only fallbacks',
      TICKET,
      [calls('failure')([20, 1]), dependency('fallbacks', { source: 'stale' })([20, 1])],
    ],
    [
      '2% are fallbacks',
      QUIET,
      [calls('success')([20, 500]), dependency('fallbacks', { source: 'fallback' })([20, 10])],
    ],
  ],
  MurunaUpstreamLimitingUs: [
    [
      'a fifth get 429',
      TICKET,
      [dependency('attempts', { outcome: 'success' })([15, 100]), dependency('throttled')([15, 20])],
    ],
    [
      '1% get 429',
      QUIET,
      [dependency('attempts', { outcome: 'success' })([15, 1000]), dependency('throttled')([15, 10])],
    ],
  ],
  MurunaRateLimitSurge: [
    ['half are refused', TICKET, [limit('allowed')([10, 300]), limit('refused')([10, 300])]],
    ['5% are refused', QUIET, [limit('allowed')([10, 1900]), limit('refused')([10, 100])]],
    ['the limit only observes', QUIET, [limit('observed')([10, 300]), limit('refused')([10, 0])]],
  ],
  MurunaSheddingLoad: [
    [
      'only low priority is shed',
      TICKET,
      [shed('low', 'shed')([10, 300]), shed('normal', 'admitted')([10, 300]), shed('normal', 'shed')([10, 0])],
    ],
    ['normal priority is shed', PAGE, [shed('normal', 'shed')([10, 100]), shed('normal', 'admitted')([10, 300])]],
    [
      'a spike lasts two minutes',
      QUIET,
      [shed('normal', 'shed')([7, 0], [2, 900], [1, 0]), shed('normal', 'admitted')([10, 300])],
    ],
  ],
  MurunaCallersHangingUp: [
    [
      'half of all callers hang up',
      PAGE,
      [replies('499')([10, 300]), replies('200')([10, 300]), of('draining')([10, 0])],
    ],
    ['5% hang up', QUIET, [replies('499')([10, 30]), replies('200')([10, 570]), of('draining')([10, 0])]],
    [
      'callers close streams',
      QUIET,
      [replies('200')([10, 300]), requests('aborted')([10, 300]), of('draining')([10, 0])],
    ],
    ['it is not a Muruna service', QUIET, [replies('499')([10, 300]), replies('200')([10, 300])]],
  ],
  MurunaInstanceRestarting: [
    ['it restarts every 3 minutes', PAGE, [starts(3, 4), of('draining')([12, 0]), build('1')([12, 1])]],
    ['it restarts every 10 minutes', PAGE, [starts(9, 4), of('draining')([36, 0])]],
    ['it is restarted twice', QUIET, [starts(3, 3), of('draining')([9, 0])]],
    ['it is not a Muruna service', QUIET, [starts(3, 4)]],
    [
      'three versions are deployed in turn',
      QUIET,
      [starts(3, 4), of('draining')([12, 0]), ...[1, 2, 3].map((run) => build(`${run}`)([3 * run, undefined], [3, 1]))],
    ],
  ],
  MurunaPolicyFileRejected: [
    ['the file stays rejected', TICKET, [of('policyFileHealthy')([2, 1], [7, 0])]],
    ['a typing mistake is soon corrected', QUIET, [of('policyFileHealthy')([5, 1], [2, 0], [1, 1])]],
  ],
  MurunaQueueFilling: [
    ['it stays 90% full', PAGE, [queue('queueDepth')([10, 900]), queue('queueCapacity')([10, 1000])]],
    ['it fills for a moment', QUIET, [queue('queueDepth')([8, 0], [2, 1000]), queue('queueCapacity')([10, 1000])]],
    ['it has no room by design', QUIET, [queue('queueDepth')([10, 1]), queue('queueCapacity')([10, 0])]],
  ],
  MurunaRedisDegraded: [
    [
      'one instance of two has lost it',
      PAGE,
      [of('storeHealthy')([5, 0]), of('storeHealthy', { instance: 'b' })([5, 1])],
    ],
    ['it is lost between scrapes, again and again', TICKET, [of('storeHealthy')([15, 1]), of('storeOutages')([15, 1])]],
    ['it fails over once', QUIET, [of('storeHealthy')([9, 1], [1, 0]), of('storeOutages')([9, 0], [1, 1])]],
  ],
  MurunaProcessSaturated: [
    ['the loop is always busy', TICKET, [loop([20, 58])]],
    ['the heap is nearly full', TICKET, [of('heapUsed')([15, 95]), of('heapLimit')([15, 100])]],
    [
      'garbage fills the heap between collections',
      QUIET,
      [of('heapUsed')([5, 40], [2, 85], [1, 40], [2, 85]), of('heapLimit')([10, 100])],
    ],
    [
      'two workers are each 60% busy',
      QUIET,
      [0, 1].map((worker) => of('loopTime', { state: 'active', worker: `${worker}` })([20, 36])),
    ],
  ],
  MurunaControlLoginsFailing: [
    ['someone guesses', TICKET, [denials('bad_token')([5, 10])]],
    [
      'someone mistypes, and a reader tries to write',
      QUIET,
      [denials('bad_token')([3, 1], [2, 0]), denials('read_only')([5, 10])],
    ],
  ],
  MurunaOverrideLeftOn: [
    ['one outlasts four hours and a restart', TICKET, [of('overridesActive')([100, 1], [2, 0], [150, 1])]],
    ['one lasts its default hour', QUIET, [of('overridesActive')([200, 0], [60, 1])]],
  ],
  MurunaServiceSilent: [
    ['every instance has gone', PAGE, [of('draining')([10, 0], [15, undefined])]],
    ['busy traffic stops', PAGE, [requests('success')([70, 600], [12, 0])]],
    [
      'one instance replaces another',
      QUIET,
      [of('draining')([10, 0], [15, undefined]), of('draining', { instance: 'b' })([10, undefined], [15, 0])],
    ],
    ['light traffic stops', QUIET, [requests('success')([70, 5], [12, 0])]],
  ],
};

test('every alert has a case that fires at each of its severities, and one that stays quiet', () => {
  for (const { name, severity } of ALERTS) {
    expect(
      CASES[name].map(([, severities]) => severities),
      name,
    ).toEqual(expect.arrayContaining([[severity], QUIET]));
  }
});

describeWith('promtool')('with promtool', { timeout: 90_000 }, () => {
  for (const [name, cases] of Object.entries(CASES)) {
    for (const [story, severities, input, choices] of cases) {
      test(`${name} ${severities.length === 0 ? 'is quiet' : `is a ${severities}`} when ${story}`, async () => {
        const check = {
          expr: `group by (severity) (ALERTS{alertname="${name}", alertstate="firing"})`,
          eval_time: `${input[0].minutes}m`,
          exp_samples: severities.map((severity) => ({ labels: `{severity="${severity}"}`, value: 1 })),
        };
        expect(await promtool(input, { promql_expr_test: [check] }, { choices, only: name })).toEqual(PASSED);
      });
    }
  }

  test.each(['cluster', 'namespace'])(
    'every alert fires for production alone, when only %s tells it from staging',
    async (label) => {
      const within = (place, input) =>
        input.map((each) => ({ ...each, series: each.series.replace('{', `{${label}="${place}",`) }));
      for (const [name, cases] of Object.entries(CASES)) {
        const [, , failing] = cases[0];
        const [, , quiet] = cases.findLast(([, severities]) => severities === QUIET);
        const alive = of('draining', { instance: 'b' })([failing[0].minutes, 0]);
        const query = `group by (${label}) (ALERTS{alertname="${name}", alertstate="firing"})`;
        const check = gives(query, failing[0].minutes, { [`{${label}="production"}`]: 1 });
        const input = [...within('production', failing), ...within('staging', [...quiet, alive])];
        expect(await promtool(input, { promql_expr_test: [check] }, { only: name }), name).toEqual(PASSED);
      }
    },
  );

  test('no alert is even pending in a day with a request every 10 minutes and the odd mishap', async () => {
    const DAY = 1440;
    const every = (minutes, count = 1) =>
      Array.from({ length: DAY / minutes }, () => [
        [minutes - 1, 0],
        [1, count],
      ]).flat();
    const input = [
      requests('success')(...every(10)),
      requests('error')(...every(480)),
      served(...every(10)),
      quick('0.5')(...every(10).map(([minutes, count], index) => [minutes, index % 96 === 1 ? 0 : count])),
      calls('success')(...every(10)),
      calls('failure')(...every(480)),
      dependency('attempts', { outcome: 'success' })(...every(10)),
      dependency('retries')(...every(60, 2)),
      dependency('fallbacks', { source: 'fallback' })(...every(480)),
      dependency('throttled')(...every(120)),
      closed([DAY, 1]),
      limit('allowed')(...every(10)),
      limit('refused')(...every(120, 5)),
      shed('normal', 'admitted')(...every(10)),
      shed('normal', 'shed')(...every(720)),
      queue('queueDepth')(...every(60)),
      queue('queueCapacity')([DAY, 1024]),
      of('storeHealthy')([DAY, 1]),
      of('storeOutages')(...every(720)),
      loop([DAY, 1]),
      of('heapUsed')([DAY, 10]),
      of('heapLimit')([DAY, 100]),
      denials('bad_token')(...every(720, 2)),
      of('overridesActive')([DAY, 0]),
      of('draining')([DAY, 0]),
    ];
    const check = { expr: 'count_over_time(ALERTS[1d])', eval_time: '1d', exp_samples: [] };
    expect(await promtool(input, { promql_expr_test: [check] }, { interval: '5m' })).toEqual(PASSED);
  });

  test.each([
    ['named', {}, 'GET /track/:id'],
    ["renamed by the Operator's label", { endpoint: 'ops', exported_endpoint: 'GET /track/:id' }, 'GET /track/:id'],
    ['unnamed', { endpoint: 'unnamed' }, undefined],
  ])('the alert says what it knows of an endpoint that is %s', async (_, labels, name) => {
    const alert = {
      exp_labels: { ...SHIPPING, job: 'shop', severity: 'page', endpoint: name ?? 'unnamed' },
      exp_annotations: {
        summary: `shop has stopped calling ${name ?? 'an endpoint'} of shipping.`,
        description: ALERTS.find(({ name }) => name === 'MurunaEndpointBreakerOpen').description,
        shell: `export DEPENDENCY='shipping' SETTINGS=clients.'shipping'${name ? ` ENDPOINT='${name}'` : ''}`,
        runbook_url: '/public/runbooks/MurunaEndpointBreakerOpen.md',
      },
    };
    const check = { alertname: 'MurunaEndpointBreakerOpen', eval_time: '8m', exp_alerts: [alert] };
    expect(await promtool([narrow('endpoint', 'open', labels)([8, 1])], { alert_rule_test: [check] })).toEqual(PASSED);
  });

  test("an alert's shell line keeps a name with quotes and dollars as text", async () => {
    const labels = { cluster: 'eu', namespace: 'live', kind: 'policy', dependency: "ada's $HOME" };
    const shell = `export DEPENDENCY='ada'"'"'s $HOME' SETTINGS=policies.'ada'"'"'s $HOME'`;
    const alert = {
      exp_labels: { ...labels, job: 'shop', severity: 'page' },
      exp_annotations: {
        summary: "eu: live: shop's retries are adding to the load on ada's $HOME.",
        description: 'Retries add 50% to the calls made.',
        shell,
        runbook_url: '/public/runbooks/MurunaRetryStorm.md',
      },
    };
    const input = [of('calls', labels)([10, 600]), of('retries', labels)([10, 300])];
    const check = { alertname: 'MurunaRetryStorm', eval_time: '10m', exp_alerts: [alert] };

    expect(await promtool(input, { alert_rule_test: [check] })).toEqual(PASSED);
    expect(execFileSync('sh', ['-c', `${shell}; printenv SETTINGS`], { encoding: 'utf8' })).toBe(
      "policies.ada's $HOME\n",
    );
  });
});
