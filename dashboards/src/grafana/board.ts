import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import { Queries } from '../promql.ts';
import { DATASOURCE, type Panel, queries, runbookLink } from './panels.ts';

const COLUMNS = 24;
const TAG = 'muruna';

/** Panels side by side, which share the width equally. */
export interface Line {
  readonly heading?: string;
  readonly height?: number;
  readonly panels: readonly Panel[];
}

export interface Board {
  readonly uid: string;
  readonly title: string;
  readonly description: string;
  readonly variables?: readonly dashboard.QueryVariableBuilder[];
  readonly lines: readonly Line[];
}

export function labelVariable(label: string, series: string): dashboard.QueryVariableBuilder {
  return new dashboard.QueryVariableBuilder(label)
    .label(label.replace(/^./, (first) => first.toUpperCase()))
    .datasource(DATASOURCE)
    .query(`label_values(${series}, ${label})`)
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
    .sort(dashboard.VariableSort.AlphabeticalAsc)
    .multi(true);
}

/** `.*` also matches series without the label, such as those sent by OTLP with no instance ID. */
export function withAll(variable: dashboard.QueryVariableBuilder): dashboard.QueryVariableBuilder {
  return variable.includeAll(true).allValue('.*').current({ text: 'All', value: '$__all' });
}

function heartbeat(...matchers: string[]): string {
  return new Queries({ matchers, by: [], window: '' }).series('draining');
}

function annotation(name: string, color: string, title: string, expression: string): dashboard.AnnotationQueryBuilder {
  return new dashboard.AnnotationQueryBuilder()
    .name(name)
    .datasource(DATASOURCE)
    .enable(true)
    .iconColor(color)
    .titleFormat(title)
    .expr(expression);
}

function annotations(): dashboard.AnnotationQueryBuilder[] {
  const breakers = `${queries.increase('breakerTransitions', { by: ['dependency', 'to'] })} > 0`;
  const overrides = `${queries.increase('overrideChanges', { by: ['action'] })} > 0`;
  // A start time also marks an instance that is new, which a change in its series would not.
  const starts = `${queries.gauge('max', 'startTime', { by: ['instance'] })} * 1000`;
  return [
    annotation('Breaker changes', 'orange', 'Breaker for {{dependency}}: {{to}}', breakers),
    annotation('Overrides', 'purple', 'Override: {{action}}', overrides),
    annotation('Restarts', 'blue', '{{instance}} started', starts).useValueForTime(true),
  ];
}

export function buildBoard({ uid, title, description, variables = [], lines }: Board): dashboard.Dashboard {
  const board = new dashboard.DashboardBuilder(`Muruna / ${title}`)
    .uid(uid)
    .description(description)
    .tags([TAG])
    .time({ from: 'now-1h', to: 'now' })
    .refresh('30s')
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .variables([
      new dashboard.DatasourceVariableBuilder('datasource').label('Data source').type('prometheus'),
      // It has no All: the objectives of different services do not add up.
      labelVariable('job', heartbeat()),
      withAll(labelVariable('instance', heartbeat('job=~"$job"'))),
      ...variables,
    ])
    .annotations(annotations())
    .links([
      new dashboard.DashboardLinkBuilder('Muruna')
        .type(dashboard.DashboardLinkType.Dashboards)
        .tags([TAG])
        .includeVars(true)
        .keepTime(true),
      runbookLink('first-five-minutes'),
    ]);

  let id = 0;
  for (const { heading, height = 8, panels } of lines) {
    if (heading !== undefined) board.withRow(new dashboard.RowBuilder(heading).id(++id));
    for (const panel of panels) {
      panel.id(++id).height(height);
      board.withPanel(panel.span(COLUMNS / panels.length));
    }
  }
  const built = board.build();
  // The SDK gives every variable the settings of an interval variable, which Grafana's schema does not have.
  for (const variable of built.templating.list ?? []) {
    delete variable.auto;
    delete variable.auto_min;
    delete variable.auto_count;
  }
  return built;
}
