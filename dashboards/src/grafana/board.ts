import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import { Queries } from '../promql.ts';
import { COLORS } from './colors.ts';
import { DATASOURCE, type Panel, runbookLink } from './panels.ts';
import { byVersion, queries } from './queries.ts';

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
  /** It shows every service, where the others show one. */
  readonly showsAllServices?: boolean;
  /** Its queries are too heavy to repeat, so it does not refresh by itself. */
  readonly isHeavy?: boolean;
  readonly variables?: readonly dashboard.QueryVariableBuilder[];
  readonly lines: readonly Line[];
}

export function labelVariable(label: string, series: string): dashboard.QueryVariableBuilder {
  return new dashboard.QueryVariableBuilder(label)
    .label(label.replace(/^./, (first) => first.toUpperCase()))
    .datasource(DATASOURCE)
    .query(`label_values(${series}, ${label})`)
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
    .sort(dashboard.VariableSort.AlphabeticalAsc);
}

/** `.*` also matches series without the label: those outside Kubernetes, or sent by OTLP with no instance ID. */
export function withAll(variable: dashboard.QueryVariableBuilder): dashboard.QueryVariableBuilder {
  return variable.multi(true).includeAll(true).allValue('.*').current({ text: 'All', value: '$__all' });
}

/** It offers the values that Muruna's services have, among those that match. */
function scopeVariable(label: string, ...matchers: string[]): dashboard.QueryVariableBuilder {
  return labelVariable(label, new Queries({ matchers, window: '' }).series('draining'));
}

/** The job comes first, so that a service with no cluster or namespace gets an empty one, which matches it. */
function oneService(): dashboard.QueryVariableBuilder[] {
  return [
    scopeVariable('job'),
    scopeVariable('cluster', 'job="$job"'),
    scopeVariable('namespace', 'job="$job"', 'cluster="$cluster"'),
    withAll(scopeVariable('instance', 'job="$job"', 'cluster="$cluster"', 'namespace="$namespace"')),
  ];
}

function allServices(): dashboard.QueryVariableBuilder[] {
  return [withAll(scopeVariable('cluster')), withAll(scopeVariable('namespace', 'cluster=~"$cluster"'))];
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

/** Restarts and breakers can change often enough to cover a graph, so their marks start switched off. */
function annotations(): dashboard.AnnotationQueryBuilder[] {
  const breakers = `${queries.rate('breakerTransitions', { by: ['dependency', 'to'], where: { to: ['open', 'closed'] } })} > 0`;
  const overrides = `${queries.rate('overrideChanges', { by: ['action'] })} > 0`;
  // A start time also marks an instance that is new, which a change in its series would not.
  const starts = `${queries.gauge('max', 'startTime', { by: ['instance'] })} * 1000`;
  return [
    annotation('Deploys', COLORS.changed, 'Version {{app_version}} started', byVersion('min', starts)).useValueForTime(
      true,
    ),
    annotation('Overrides', COLORS.changed, 'Override: {{action}}', overrides),
    annotation('Restarts', COLORS.neutral, '{{instance}} started', starts).useValueForTime(true).enable(false),
    annotation('Breakers', COLORS.failed, 'Breaker for {{dependency}}: {{to}}', breakers).enable(false),
  ];
}

export function buildBoard({
  uid,
  title,
  description,
  showsAllServices,
  isHeavy,
  variables = [],
  lines,
}: Board): dashboard.Dashboard {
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
      ...(showsAllServices ? allServices() : oneService()),
      ...variables,
    ])
    .annotations(showsAllServices ? [] : annotations())
    .links([
      new dashboard.DashboardLinkBuilder('Dashboards')
        .type(dashboard.DashboardLinkType.Dashboards)
        .tags([TAG])
        .asDropdown(true)
        // All is no choice on the other dashboards. The rows of its tables link to one service instead.
        .includeVars(!showsAllServices)
        .keepTime(true),
      runbookLink('first-five-minutes'),
    ]);

  let id = 0;
  for (const { heading, height = 9, panels } of lines) {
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
