import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ROOT, run } from '../../../test/support/processes.ts';
import { DEFAULT_FILES } from '../files.ts';

const BOARDS = Object.entries(DEFAULT_FILES)
  .filter(([path]) => path.startsWith('grafana/dashboards/'))
  .map(([, text]) => JSON.parse(text));

const PANEL_TYPES = '@grafana/schema/dist/esm/raw/composable';
const SCHEMA = `
import type { AnnotationQuery, Dashboard, GraphFieldConfig } from '@grafana/schema';
import type { AnnotationQuery as SdkAnnotation } from '@grafana/grafana-foundation-sdk/dashboard';
import type * as stat from '${PANEL_TYPES}/stat/panelcfg/x/StatPanelCfg_types.gen';
import type * as timeline from '${PANEL_TYPES}/statetimeline/panelcfg/x/StateTimelinePanelCfg_types.gen';
import type * as graph from '${PANEL_TYPES}/timeseries/panelcfg/x/TimeSeriesPanelCfg_types.gen';

// JSON holds an enum's text.
type Json<T> = T extends string ? \`\${T}\` : T extends object ? { [K in keyof T]: Json<T[K]> } : T;
// The schema leaves a data source's own fields open, so Prometheus's come from the SDK.
type Annotation = AnnotationQuery & Pick<SdkAnnotation, 'expr' | 'titleFormat' | 'useValueForTime'>;
export type Board = Json<Omit<Dashboard, 'annotations'> & { annotations: { list: Annotation[] } }>;
export type Settings = Json<{
  stat: { options: stat.Options; custom?: undefined };
  timeseries: { options: graph.Options; custom?: GraphFieldConfig };
  'state-timeline': { options: timeline.Options; custom?: timeline.FieldConfig };
}>;`;

/** Compiles the dashboards as literals of Grafana's published types, which refuses unknown keys too. */
async function typeErrors(boards) {
  const folder = join(ROOT, 'dashboards/dist', `schema-check-${process.pid}`);
  mkdirSync(folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const literal = (value, type) => `(${JSON.stringify(value, null, 1)}) satisfies ${type};`;
  const literals = boards.flatMap((board) => [
    literal(board, 'Board'),
    ...board.panels
      .filter(({ type }) => type !== 'row')
      .map(({ type, options, fieldConfig }) =>
        literal({ options, custom: fieldConfig.defaults.custom }, `Settings['${type}']`),
      ),
  ]);
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: 'preserve', types: [] };
  writeFileSync(join(folder, 'boards.ts'), [SCHEMA, ...literals].join('\n'));
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['boards.ts'] }));
  return (await run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder])).output;
}

test("the three dashboards fit Grafana's schema", async () => {
  expect(BOARDS).toHaveLength(3);
  expect(await typeErrors(BOARDS)).toBe('');
});

test('that check notices an unknown key and a wrong value', async () => {
  const board = structuredClone(BOARDS[0]);
  board.panels[0].gridPos.width = 4;
  board.panels[0].options.colorMode = 'loud';
  expect(await typeErrors([board])).toMatch(/width.*loud/s);
});

test('the overview fits one screen', () => {
  const { panels } = BOARDS.find(({ uid }) => uid === 'muruna-overview');
  // A unit of height takes 38 pixels, so 20 leave room for the bars of a browser and Grafana on a 1080-pixel screen.
  expect(Math.max(...panels.map(({ gridPos }) => gridPos.y + gridPos.h))).toBeLessThanOrEqual(20);
});

describe.each(BOARDS)('$title', (board) => {
  const panels = board.panels.filter(({ type }) => type !== 'row');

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
    expect(board.templating.list.slice(0, 3).map(({ name }) => name)).toEqual(['datasource', 'job', 'instance']);
    expect(board.annotations.list.map(({ name }) => name)).toEqual(['Breaker changes', 'Overrides', 'Restarts']);
  });

  test('every panel has a unit, a description, a runbook and the chosen data source', () => {
    for (const panel of panels) {
      expect(panel).toMatchObject({
        description: expect.stringMatching(/\.$/),
        datasource: { uid: expect.stringContaining('{datasource}') },
        fieldConfig: { defaults: { unit: expect.any(String) } },
        links: [{ url: expect.stringMatching(/\.md$/) }],
      });
    }
  });

  test('every selector obeys the job and instance variables', () => {
    const queries = [...panels.flatMap(({ targets }) => targets), ...board.annotations.list].map(({ expr }) => expr);
    const selectors = queries.flatMap((query) => query.match(/\w+\{[^}]*\}|\bmuruna_\w+/g));
    expect(selectors.filter((selector) => !selector.includes('job=~"$job", instance=~"$instance"'))).toEqual([]);
  });
});
