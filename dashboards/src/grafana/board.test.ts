import { describe, expect, test } from 'vitest';
import { interpolate, withAllSeries } from '../../../test/drills/panel-queries.ts';
import { gives, PASSED, promtool, series } from '../../../test/drills/promtool.ts';
import { typeErrors } from '../../../test/drills/type-errors.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { DEFAULT_FILES } from '../files.ts';
import { COLORS } from './colors.ts';

const BOARDS = Object.entries(DEFAULT_FILES)
  .filter(([path]) => path.startsWith('grafana/dashboards/'))
  .map(([, text]) => JSON.parse(text));

const panelsOf = (board) => board.panels.filter(({ type }) => type !== 'row');

const PANEL_TYPES = '@grafana/schema/dist/esm/raw/composable';
const SCHEMA = `
import type { AnnotationQuery, Dashboard, GraphFieldConfig } from '@grafana/schema';
import type { AnnotationQuery as SdkAnnotation } from '@grafana/grafana-foundation-sdk/dashboard';
import type * as stat from '${PANEL_TYPES}/stat/panelcfg/x/StatPanelCfg_types.gen';
import type * as timeline from '${PANEL_TYPES}/statetimeline/panelcfg/x/StateTimelinePanelCfg_types.gen';
import type * as table from '${PANEL_TYPES}/table/panelcfg/x/TablePanelCfg_types.gen';
import type * as graph from '${PANEL_TYPES}/timeseries/panelcfg/x/TimeSeriesPanelCfg_types.gen';

// JSON holds an enum's text.
type Json<T> = T extends string ? \`\${T}\` : T extends object ? { [K in keyof T]: Json<T[K]> } : T;
// The schema leaves a data source's own fields open, so Prometheus's come from the SDK.
type Annotation = AnnotationQuery & Pick<SdkAnnotation, 'expr' | 'titleFormat' | 'useValueForTime'>;
export type Board = Json<Omit<Dashboard, 'annotations'> & { annotations: { list: Annotation[] } }>;
export type Settings = Json<{
  stat: { options: stat.Options; custom?: undefined };
  table: { options: table.Options; custom?: Partial<table.FieldConfig> };
  timeseries: { options: graph.Options; custom?: GraphFieldConfig };
  'state-timeline': { options: timeline.Options; custom?: timeline.FieldConfig };
}>;`;

function schemaErrors(boards) {
  const values = boards.flatMap((board) => [
    [board, 'Board'],
    ...panelsOf(board).map(({ type, options, fieldConfig }) => [
      { options, custom: fieldConfig.defaults.custom },
      `Settings['${type}']`,
    ]),
  ]);
  return typeErrors(SCHEMA, values);
}

test("the dashboards fit Grafana's schema", async () => {
  expect(BOARDS).toHaveLength(6);
  expect(await schemaErrors(BOARDS)).toBe('');
});

test('that check notices an unknown key and a wrong value', async () => {
  const board = structuredClone(BOARDS[0]);
  board.panels[0].gridPos.width = 4;
  board.panels[0].options.colorMode = 'loud';
  expect(await schemaErrors([board])).toMatch(/width.*loud/s);
});

test('the overview fits one screen', () => {
  const { panels } = BOARDS.find(({ uid }) => uid === 'muruna-overview');
  // A unit of height takes 38 pixels, so 19 leave room for Grafana's bars in a window 900 pixels high.
  expect(Math.max(...panels.map(({ gridPos }) => gridPos.y + gridPos.h))).toBeLessThanOrEqual(19);
});

describe.each(BOARDS)('$title', (board) => {
  const panels = panelsOf(board);
  const targets = panels.flatMap((panel) => panel.targets);
  const marks = board.annotations.list ?? [];
  const queries = [...targets, ...marks].map(({ expr }) => expr);
  const isForOneService = board.uid !== 'muruna-services';

  test('its panels tile the grid, with no overlap and no gap', () => {
    const rows = [];
    for (const { x, y, w, h } of board.panels.map(({ gridPos }) => gridPos)) {
      for (let row = y; row < y + h; row++) {
        rows[row] ??= Array(24).fill(0);
        for (let column = x; column < x + w; column++) rows[row][column]++;
      }
    }
    expect(Array.from(rows)).toEqual(Array(rows.length).fill(Array(24).fill(1)));
    expect(new Set(board.panels.map(({ id }) => id)).size).toBe(board.panels.length);
  });

  test('it can be provisioned, and has the variables and annotations', () => {
    expect(board).not.toHaveProperty('id');
    expect(board.templating.list.slice(0, 5).map(({ name }) => name)).toEqual(
      isForOneService
        ? ['datasource', 'job', 'cluster', 'namespace', 'instance']
        : ['datasource', 'cluster', 'namespace'],
    );
    expect(marks.filter(({ enable }) => enable).map(({ name }) => name)).toEqual(
      isForOneService ? ['Deploys', 'Overrides'] : [],
    );
  });

  test('every panel has a unit, a description, a runbook and the chosen data source', () => {
    for (const panel of panels) {
      expect(panel).toMatchObject({
        title: expect.stringMatching(/\w/),
        targets: expect.arrayContaining([expect.anything()]),
        description: expect.stringMatching(/\.$/),
        datasource: { uid: expect.stringContaining('{datasource}') },
        fieldConfig: { defaults: { unit: expect.any(String) } },
        links: expect.arrayContaining([expect.objectContaining({ url: expect.stringMatching(/\.md$/) })]),
      });
    }
  });

  test('every selector obeys the variables, and every aggregation keeps services apart', () => {
    // The likely causes also follow failing calls into the services beside the chosen one.
    const own = queries.filter((query) => !query.includes('"cause"'));
    const selectors = own.flatMap((query) => query.match(/\w+\{[^}]*\}|\bmuruna_(?!version)\w+/g));
    const scope = isForOneService
      ? 'cluster="$cluster", namespace="$namespace", job="$job", instance=~"$instance"'
      : 'cluster=~"$cluster", namespace=~"$namespace"';
    expect(selectors.filter((selector) => !selector.includes(scope))).toEqual([]);
    expect(own.filter((query) => /\b(sum|min|max|count)\b(?! by \((cluster, namespace, )?job)/.test(query))).toEqual(
      [],
    );
  });

  test('no legend repeats the chosen service, and no axis is left to guess its range', () => {
    const repeated = isForOneService ? /cluster|namespace|job/ : /cluster|namespace/;
    expect(targets.filter(({ legendFormat }) => repeated.test(legendFormat))).toEqual([]);
    for (const { type, fieldConfig } of panels) {
      if (type === 'timeseries') expect(fieldConfig.defaults.custom.axisSoftMax).toBeGreaterThan(0);
    }
  });

  test('every colour is one of those with a meaning, and no graph takes its colours by position', () => {
    const used = [...JSON.stringify(board).matchAll(/"(?:color|fixedColor|iconColor)":"([^"]+)"/g)].map(
      ([, color]) => color,
    );
    expect(used.filter((color) => ![...Object.values(COLORS), 'transparent'].includes(color))).toEqual([]);
    for (const { type, fieldConfig } of panels) {
      if (type === 'timeseries') expect(fieldConfig.defaults.color.mode).toBe('shades');
    }
  });

  test('a link to another dashboard names one that exists, and keeps the service and the time', () => {
    for (const [url, uid] of JSON.stringify(panels).matchAll(/\/d\/([\w-]+)[^"]*/g)) {
      expect(BOARDS.map((each) => each.uid)).toContain(uid);
      expect(url).toMatch(/__url_time_range.*datasource.*cluster.*namespace.*job/);
    }
  });

  test('its links are not hidden in a menu', () => {
    expect(JSON.stringify([board.links, panels.map(({ links }) => links)])).not.toContain('placement');
  });

  test('it does not both refresh and read days of samples', () => {
    expect(Boolean(board.refresh) && queries.some((query) => /\[\d+d\]/.test(query))).toBe(false);
  });

  // The tests above cover its rules on panels and matchers, and the drills run every query.
  describe("the rules of Grafana's dashboard linter", () => {
    const [datasource, ...variables] = board.templating.list;

    test('uneditable-dashboard and template-datasource-rule', () => {
      expect(board.editable).toBe(false);
      expect(datasource).toMatchObject({ type: 'datasource', query: 'prometheus', label: 'Data source' });
    });

    test('template-job-rule, template-instance-rule and template-on-time-change-reload-rule', () => {
      for (const variable of variables) {
        expect(variable).toMatchObject({
          type: 'query',
          label: variable.name[0].toUpperCase() + variable.name.slice(1),
          datasource: panels[0].datasource,
          refresh: 2,
        });
        // The linter wants several jobs, and .+ for All, which would hide a service that sends by OTLP with no instance ID.
        const isSingle = isForOneService && ['job', 'cluster', 'namespace'].includes(variable.name);
        expect(variable).toMatchObject(isSingle ? { multi: false } : { multi: true, allValue: '.*' });
      }
    });

    test('target-rate-interval-rule and target-counter-agg-rule', () => {
      expect(queries.filter((query) => /\brate\([^}]*\}\[(?!\$__rate_interval\])/.test(query))).toEqual([]);
      expect(queries.filter((query) => /(?<!rate\(|increase\(|\]\) and )\b\w+_total\{/.test(query))).toEqual([]);
    });
  });
});

describeWith('promtool')('with promtool', () => {
  const panel = (title) => BOARDS.flatMap(panelsOf).find((each) => each.title === title);
  const shows = (title, input, samples) =>
    promtool(
      input,
      { promql_expr_test: [gives(interpolate(withAllSeries(panel(title).targets[0].expr)), 5, samples)] },
      { only: '' },
    );

  test('a breaker that is forced open looks unlike one that is forced closed', async () => {
    const looks = {
      closed: [0, 'closed'],
      'forced closed': [1, 'closed'],
      'half-open': [0, 'half-open'],
      open: [0, 'open'],
      'forced open': [1, 'open'],
    };
    const input = Object.entries(looks).flatMap(([dependency, [forced, current]]) => [
      series('breakerForced', { dependency }, [[5, forced]]),
      ...['open', 'half-open'].map((state) =>
        series('breakerState', { dependency, state }, [[5, Number(state === current)]]),
      ),
    ]);
    const states = Object.entries(panel('Breakers').fieldConfig.defaults.mappings[0].options);
    const samples = states.map(([value, { text }]) => [`{job="shop", dependency="${text}"}`, Number(value)]);

    expect(new Set(states.map(([, { color }]) => color)).size).toBe(5);
    expect(await shows('Breakers', input, Object.fromEntries(samples))).toEqual(PASSED);
  });

  test('in a cascade, only the last failing call is where failures start', async () => {
    const calls = (namespace, job, dependency, failures) => [
      series('calls', { namespace, job, dependency, result: 'failure' }, [[5, failures]]),
      series('calls', { namespace, job, dependency, result: 'success' }, [[5, 60 - failures]]),
    ];
    const input = [
      ...calls('live', 'web', 'orders', 60),
      ...calls('live', 'orders', 'stock', 60),
      ...calls('live', 'stock', 'database', 60),
      ...calls('live', 'web', 'search', 0),
      ...calls('staging', 'web', 'orders', 60),
    ];
    const roots = {
      '{namespace="live", job="stock", dependency="database"}': 1,
      '{namespace="staging", job="web", dependency="orders"}': 1,
    };
    expect(await shows('Where failures start', input, roots)).toEqual(PASSED);
  });
});
