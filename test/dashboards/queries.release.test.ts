import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { DEFAULT_FILES } from '../../dashboards/src/files.ts';
import { CAUSES } from '../../dashboards/src/grafana/causes.ts';
import { interpolate, queriesOf } from '../drills/panel-queries.ts';
import { describeWith } from '../support/programs.ts';
import { STORIES, serveFleet, TROUBLE_MINUTE, timeOf } from './fleet.ts';

const QUERIES = Object.entries(DEFAULT_FILES)
  .filter(([path]) => path.startsWith('grafana/dashboards/'))
  .flatMap(([, text]) => queriesOf(JSON.parse(text)));
const RULES = parse(DEFAULT_FILES['prometheus/rules.yml']).groups.flatMap(({ rules }) => rules);

describeWith('prometheus', 'promtool')(
  'in a Prometheus that holds many services and other exporters',
  { timeout: 120_000 },
  () => {
    let url;
    beforeAll(async () => {
      url = await serveFleet();
    }, 120_000);

    async function ask(path, parameters) {
      const reply = await fetch(`${url}/api/v1/${path}`, { method: 'POST', body: new URLSearchParams(parameters) });
      const { data, error } = await reply.json();
      if (error) throw new Error(`${error}: ${parameters.query}`);
      return data.result;
    }
    // Grafana's window for a data source left at its default scrape interval of 15 s.
    const fill = (query, cluster) =>
      interpolate(query, { cluster, namespace: 'live', job: 'shop', __rate_interval: '1m', __range: '1h' });
    // Between two scrapes, as nearly every real query is.
    const [start, end] = [timeOf(40) + 7, timeOf(60) + 7];
    const history = (query, cluster) => ask('query_range', { query: fill(query, cluster), start, end, step: 30 });
    const panel = (title) => QUERIES.find((each) => each.title === title).query;
    const now = (title, cluster, time = end) => ask('query', { query: fill(panel(title), cluster), time });
    const value = async (...query) => Number((await now(...query))[0].value[1]);
    const causes = async (cluster) =>
      (await now('Likely causes', cluster)).map(({ metric }) => `${metric.cause}: ${metric.name}`).sort();

    describe.each([15, 30, 60])('with a scrape every %i s', (seconds) => {
      const cluster = `everything${seconds}`;

      test('every query gives series with the labels of its legend, and none from another exporter', async () => {
        for (const { title, query, labels } of QUERIES) {
          const found = (await history(query, cluster)).map(({ metric }) => metric);
          expect(
            found.some((metric) => labels.every((label) => label in metric)),
            title,
          ).toBe(true);
          expect(JSON.stringify(found), title).not.toMatch(/other|java/);
        }
        expect(await value('Restarts', cluster)).toBe(1);
      });

      test('an outage shows in full after a minute', async () => {
        const time = timeOf(TROUBLE_MINUTE) + 60 + 7;
        expect(await value('Failing dependencies', cluster, time)).toBe(1);
      });

      test('every likely cause can be named', async () => {
        const named = (await now('Likely causes', cluster)).map(({ metric }) => metric.cause);
        expect(new Set(named)).toEqual(new Set(CAUSES.map(({ cause }) => cause)));
      });

      test('a service with two failing dependencies does not break "Where failures start"', async () => {
        const rows = (await now('Where failures start', cluster)).map(
          ({ metric }) => `${metric.job} ${metric.dependency}`,
        );
        expect(rows.sort()).toEqual(['orders stock', 'shop payments']);
      });
    });

    test.each(Object.keys(STORIES).filter((story) => !story.startsWith('everything')))(
      'no query fails or is infinite in the story %s',
      async (story) => {
        for (const { title, query } of QUERIES) {
          const values = (await history(query, story)).flatMap((series) => series.values.map(([, each]) => each));
          expect(
            values.filter((each) => /Inf|^-/.test(each) && !(Math.abs(each) < 1e-9)),
            title,
          ).toEqual([]);
        }
      },
    );

    test.each([
      ['healthy', []],
      ['idle', []],
      ['young', []],
      ['deadDependency', ['Calls to a dependency fail: payments']],
      ['cascade', ['Calls to a dependency fail: orders', 'Failures start further down: stock → stock-db']],
      ['flood', ['A limit refuses requests: api', 'Traffic is above usual by: shop']],
      ['badDeploy', ['A new version fails: 1.42.0']],
    ])('the overview names the cause of the story %s, and no other', async (story, expected) => {
      expect(await causes(story)).toEqual(expected);
    });

    test("an operation's failures count whether they are 5xx or were marked", async () => {
      const failing = async (story) =>
        Object.fromEntries(
          (await now('Which routes', story)).map(({ metric, value }) => [
            metric.route.trim(),
            Number(Number(value[1]).toFixed(2)),
          ]),
        );
      expect(await failing('badDeploy')).toEqual({
        'GET /products': 0,
        'POST /checkout': 0,
        'POST /graphql GetCart': 0.45,
      });
      expect(await failing('everything15')).toMatchObject({ 'POST /graphql GetCart': 0.5 });
    });

    test('the overview tells an idle service from one that has stopped reporting', async () => {
      expect(await value('Traffic', 'idle')).toBe(0);
      expect(await now('Traffic', 'idle', end + 600)).toEqual([]);
    });

    test('the version that started last is the newest', async () => {
      const versions = await history(panel('Failing requests by version'), 'badDeploy');
      expect(versions.map(({ metric }) => `${metric.age} ${metric.app_version}`).sort()).toEqual([
        'newest 1.42.0',
        'older 1.41.0',
      ]);
    });

    test('of 40 dependencies a graph shows the four worst, and none that never failed', async () => {
      const shown = async (story) =>
        (await history(panel('Failing dependencies'), story)).map(({ metric }) => metric.dependency);
      expect((await shown('fortyDependencies')).sort()).toEqual([1, 2, 3, 4].map((number) => `partner-${number}`));
      expect(await shown('healthy')).toEqual([]);
    });

    test('a legend names the place only of a job that runs in several', async () => {
      const places = async (clusters) =>
        (await history(panel('Requests that are slow'), clusters)).map(
          ({ metric }) => `${metric.job}/${metric.place ?? ''}`,
        );
      expect(await places('cascade')).toEqual(['shop/']);
      expect(await places('cascade|healthy')).toEqual(['shop/cascade live']);
    });

    test('no rule fails, and none has a result for a program without Muruna or an alert for a healthy service', async () => {
      for (const { alert, record, expr } of RULES) {
        const found = (await ask('query_range', { query: expr, start, end, step: 120 })).map(({ metric }) => metric);
        expect(JSON.stringify(found), alert ?? record).not.toMatch(/other|java/);
        if (alert)
          expect(
            found.filter(({ cluster }) => /healthy|idle|young/.test(cluster)),
            alert,
          ).toEqual([]);
        // Only the other exporters' callers hang up, one of them under the job of a Muruna service.
        if (alert === 'MurunaCallersHangingUp') expect(found).toEqual([]);
      }
    });
  },
);
