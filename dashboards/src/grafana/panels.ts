import * as common from '@grafana/grafana-foundation-sdk/common';
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder, PromQueryFormat } from '@grafana/grafana-foundation-sdk/prometheus';
import { PanelBuilder as StatBuilder } from '@grafana/grafana-foundation-sdk/stat';
import { PanelBuilder as TimelineBuilder } from '@grafana/grafana-foundation-sdk/statetimeline';
import { PanelBuilder as TableBuilder } from '@grafana/grafana-foundation-sdk/table';
import { PanelBuilder as GraphBuilder } from '@grafana/grafana-foundation-sdk/timeseries';
import { type LabelOf, Queries, SERVICE_LABELS, share } from '../promql.ts';
import { type Runbook, runbookUrl } from '../runbooks.ts';

// biome-ignore lint/suspicious/noTemplateCurlyInString: Grafana's own syntax for a variable
export const DATASOURCE = { type: 'prometheus', uid: '${datasource}' };
export const SCOPE = {
  matchers: [...SERVICE_LABELS, 'instance'].map((label) => `${label}=~"$${label}"`),
  window: '$__rate_interval',
};
export const queries = new Queries(SCOPE);

/** Grafana makes `$__rate_interval` at least four times this, which holds three of OTLP's exports, a minute apart. */
const MIN_STEP = '45s';
const SERVICE = SERVICE_LABELS.map((label) => `{{${label}}}`).join(' ');

export type Panel = StatBuilder | GraphBuilder | TimelineBuilder | TableBuilder;

export interface Content {
  readonly title: string;
  readonly description: string;
  readonly unit: 'reqps' | 'ops' | 's' | 'percentunit' | 'bytes' | 'short' | 'none';
  readonly runbook: Runbook;
  /** Each query, under its legend. The service's name is put before that. */
  readonly series: Readonly<Record<string, string>>;
}

/** A colour, and the value from which it holds. */
type Step = readonly [color: string, from: number];

/** The share of calls that failed or were rejected unsent. */
export function failingCalls(by: readonly LabelOf<'calls'>[]): string {
  const failed = queries.rate('calls', { by, where: { result: ['failure', 'rejected'] } });
  return share(failed, queries.rate('calls', { by }));
}

export function runbookLink(runbook: Runbook): dashboard.DashboardLinkBuilder {
  return new dashboard.DashboardLinkBuilder(`Runbook: ${runbook}`).url(runbookUrl(runbook)).targetBlank(true);
}

function fill<Builder extends Panel>(panel: Builder, content: Content, form: 'range' | 'instant' | 'table'): Builder {
  const targets = Object.entries(content.series).map(([legend, expression], index) => {
    const target = new DataqueryBuilder()
      .refId(String.fromCharCode(65 + index))
      .datasource(DATASOURCE)
      .expr(expression)
      .interval(MIN_STEP)
      .legendFormat(`${SERVICE} ${legend}`.trim());
    if (form === 'table') return target.instant().format(PromQueryFormat.Table);
    if (form === 'instant') return target.instant();
    return target.range().exemplar(expression.startsWith('histogram_quantile(0.99'));
  });
  panel.title(content.title).description(content.description).unit(content.unit).datasource(DATASOURCE);
  panel.targets(targets).links([runbookLink(content.runbook)]);
  return panel;
}

function thresholds(base: string, steps: readonly Step[]): dashboard.ThresholdsConfigBuilder {
  return new dashboard.ThresholdsConfigBuilder()
    .mode(dashboard.ThresholdsMode.Absolute)
    .steps([{ color: base, value: null }, ...steps.map(([color, value]) => ({ color, value }))]);
}

function legend(): common.VizLegendOptionsBuilder {
  return new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom);
}

function tooltip(mode: common.TooltipDisplayMode): common.VizTooltipOptionsBuilder {
  return new common.VizTooltipOptionsBuilder().mode(mode).sort(common.SortOrder.Descending);
}

export function graph(content: Content): GraphBuilder {
  return fill(new GraphBuilder(), content, 'range')
    .min(0)
    .fillOpacity(10)
    .showPoints(common.VisibilityMode.Never)
    .legend(legend())
    .tooltip(tooltip(common.TooltipDisplayMode.Multi));
}

/** For series that add up to a whole. */
export function stack(content: Content): GraphBuilder {
  return graph(content).fillOpacity(50).stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal));
}

/** The value now. With no value it is grey, so that missing data never looks healthy. */
export function stat(content: Content, base: string, ...steps: Step[]): StatBuilder {
  const missing = { match: dashboard.SpecialValueMatch.NullAndNan, result: { text: 'n/a', color: 'gray' } };
  return fill(new StatBuilder(), content, 'instant')
    .graphMode(common.BigValueGraphMode.None)
    .colorMode(common.BigValueColorMode.Background)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']))
    .mappings([{ type: dashboard.MappingType.SpecialValue, options: missing }])
    .thresholds(thresholds(base, steps));
}

/** One query's rows now, largest first. Its value is headed `column`, and left out if there is none. */
export function table(content: Content, column?: string): TableBuilder {
  const sortBy = column === undefined ? [] : [new common.TableSortByFieldStateBuilder().displayName(column).desc(true)];
  const options = { excludeByName: { Time: true, Value: column === undefined }, renameByName: { Value: column } };
  return fill(new TableBuilder(), content, 'table').withTransformation({ id: 'organize', options }).sortBy(sortBy);
}

/** Shows the values 0, 1, 2 and so on as these states. */
export function timeline(content: Content, ...states: (readonly [text: string, color: string])[]): TimelineBuilder {
  const options = Object.fromEntries(states.map(([text, color], index) => [index, { text, color, index }]));
  return fill(new TimelineBuilder(), content, 'range')
    .colorScheme(new dashboard.FieldColorBuilder().mode(dashboard.FieldColorModeId.Fixed).fixedColor('gray'))
    .mappings([{ type: dashboard.MappingType.ValueToText, options }])
    .legend(legend())
    .tooltip(tooltip(common.TooltipDisplayMode.Single));
}
