import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import { Queries } from '../promql.ts';
import { DATASOURCE, type Panel, queries, runbookLink, SCOPE } from './panels.ts';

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
  /** It opens on every job, where the others open on one. */
  readonly showsAllJobs?: boolean;
  /** Its queries are too heavy to repeat, so it does not refresh by itself. */
  readonly isHeavy?: boolean;
  readonly variables?: readonly dashboard.QueryVariableBuilder[];
  readonly lines: readonly Line[];
}

/** `.*` also matches series without the label: those outside Kubernetes, or sent by OTLP with no instance ID. */
export function labelVariable(label: string, series: string): dashboard.QueryVariableBuilder {
  return new dashboard.QueryVariableBuilder(label)
    .label(label.replace(/^./, (first) => first.toUpperCase()))
    .datasource(DATASOURCE)
    .query(`label_values(${series}, ${label})`)
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
    .sort(dashboard.VariableSort.AlphabeticalAsc)
    .multi(true)
    .allValue('.*');
}

export function withAll(variable: dashboard.QueryVariableBuilder): dashboard.QueryVariableBuilder {
  return variable.includeAll(true).current({ text: 'All', value: '$__all' });
}

/** It offers the values that the variables before it leave. */
function scopeVariable(label: string): dashboard.QueryVariableBuilder {
  const matchers = SCOPE.matchers.slice(
    0,
    SCOPE.matchers.findIndex((matcher) => matcher.startsWith(label)),
  );
  return labelVariable(label, new Queries({ ...SCOPE, matchers }).series('draining'));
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
    annotation('Breaker changes', 'orange', '{{job}}: breaker for {{dependency}}: {{to}}', breakers),
    annotation('Overrides', 'purple', '{{job}}: override {{action}}', overrides),
    annotation('Restarts', 'blue', '{{instance}} started', starts).useValueForTime(true),
  ];
}

export function buildBoard({
  uid,
  title,
  description,
  showsAllJobs,
  isHeavy,
  variables = [],
  lines,
}: Board): dashboard.Dashboard {
  const job = scopeVariable('job').allValue('.+');
  const board = new dashboard.DashboardBuilder(`Muruna / ${title}`)
    .uid(uid)
    .description(description)
    .tags([TAG])
    .time({ from: 'now-1h', to: 'now' })
    .refresh(isHeavy ? '' : '30s')
    .readonly()
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .variables([
      new dashboard.DatasourceVariableBuilder('datasource').label('Data source').type('prometheus'),
      withAll(scopeVariable('cluster')),
      withAll(scopeVariable('namespace')),
      showsAllJobs ? withAll(job) : job,
      withAll(scopeVariable('instance')),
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
  // It also moves every link into a menu, where newer versions of Grafana hide it.
  for (const link of [built, ...(built.panels ?? [])].flatMap((owner) => ('links' in owner && owner.links) || [])) {
    delete link.placement;
  }
  // Tables no longer have the footer that it gives them.
  for (const panel of built.panels ?? []) if ('options' in panel) delete panel.options?.footer;
  return built;
}
