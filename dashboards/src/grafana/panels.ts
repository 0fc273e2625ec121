import * as common from '@grafana/grafana-foundation-sdk/common';
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder, PromQueryFormat } from '@grafana/grafana-foundation-sdk/prometheus';
import { PanelBuilder as StatBuilder } from '@grafana/grafana-foundation-sdk/stat';
import { PanelBuilder as TimelineBuilder } from '@grafana/grafana-foundation-sdk/statetimeline';
import { PanelBuilder as TableBuilder } from '@grafana/grafana-foundation-sdk/table';
import { PanelBuilder as GraphBuilder } from '@grafana/grafana-foundation-sdk/timeseries';
import { SERVICE_LABELS } from '../promql.ts';
import { type Runbook, runbookUrl } from '../runbooks.ts';
import { COLORS, MEANINGS, type Meaning } from './colors.ts';

// biome-ignore lint/suspicious/noTemplateCurlyInString: Grafana's own syntax for a variable
export const DATASOURCE = { type: 'prometheus', uid: '${datasource}' };

/** As many as a legend shows without scrolling, with one on each line. */
const MAX_SERIES = 4;
const MAX_TIMELINE_ROWS = 10;

/** A difference of two equal sums may be this far from zero. */
const ROUNDING_ERROR = 1e-9;

/** An axis reaches at least this far. Without it, Grafana draws a share that is always zero on an axis up to 10000%. */
const LEAST_AXIS = { reqps: 1, ops: 1, s: 0.1, percentunit: 0.05, bytes: 1024, short: 5, none: 5 };

export type Panel = StatBuilder | GraphBuilder | TimelineBuilder | TableBuilder;
type Unit = keyof typeof LEAST_AXIS;

export interface Content {
  readonly title: string;
  readonly description: string;
  readonly unit: Unit;
  readonly runbook: Runbook;
  /** Each query, under its legend. In a table, under the heading of its values. */
  readonly series: Readonly<Record<string, string>>;
  /** A graph's series get shades of its colour, unless their names have a meaning. Default `normal`. */
  readonly meaning?: Meaning;
  /** What a stat says when its query gives nothing. Default `n/a`. */
  readonly noValue?: string;
}

/** A meaning, and the value from which it holds. */
type Step = readonly [meaning: Meaning, from: number];

/** How one column of a table differs from the rest. */
export interface Column {
  readonly width?: number;
  readonly unit?: Unit;
  /** From this value, the cell has the colour of that meaning. */
  readonly step?: Step;
  readonly link?: { readonly title: string; readonly url: string };
}

/** The address of another dashboard at the same time, for the chosen service or for that of a table's row. */
export function boardUrl(uid: string, service: 'chosen' | 'row' = 'chosen'): string {
  const variables = SERVICE_LABELS.map((label) =>
    service === 'row' ? `var-${label}=\${__data.fields.${label}:percentencode}` : `\${${label}:queryparam}`,
  );
  return `/d/${uid}?\${__url_time_range}&\${datasource:queryparam}&${variables.join('&')}`;
}

export function boardLink(uid: string, title: string): dashboard.DashboardLinkBuilder {
  return new dashboard.DashboardLinkBuilder(title).url(boardUrl(uid));
}

export function runbookLink(runbook: Runbook): dashboard.DashboardLinkBuilder {
  return new dashboard.DashboardLinkBuilder(`Runbook: ${runbook}`).url(runbookUrl(runbook)).targetBlank(true);
}

/** The series that rose highest in the time shown, and none that stayed at zero. The same ones are kept throughout. */
function highest(content: Content, most: number): Content {
  const named = Object.keys(content.series).filter((legend) => legend.includes('{{'));
  const count = Math.floor(most / named.length);
  const series = { ...content.series };
  for (const legend of named) {
    const peaks = `max_over_time((${series[legend]})[$__range:$__interval] @ end())`;
    series[legend] = `(${series[legend]})\nand topk(${count}, ${peaks} > ${ROUNDING_ERROR})`;
  }
  return { ...content, series, description: `${content.description} Shows the ${count} highest.` };
}

const refId = (index: number): string => String.fromCharCode(65 + index);

function fill<Builder extends Panel>(panel: Builder, content: Content, form: 'range' | 'instant' | 'table'): Builder {
  const targets = Object.entries(content.series).map(([legend, expression], index) => {
    const target = new DataqueryBuilder()
      .refId(refId(index))
      .datasource(DATASOURCE)
      .expr(expression)
      .legendFormat(legend);
    if (form === 'table') return target.instant().format(PromQueryFormat.Table);
    if (form === 'instant') return target.instant();
    return target.range().exemplar(/^\(?histogram_quantile\(0\.99/.test(expression));
  });
  panel.title(content.title).description(content.description).unit(content.unit).datasource(DATASOURCE);
  panel.targets(targets).links([runbookLink(content.runbook)]);
  return panel;
}

function thresholds(base: string, steps: readonly Step[]): dashboard.ThresholdsConfigBuilder {
  return new dashboard.ThresholdsConfigBuilder()
    .mode(dashboard.ThresholdsMode.Absolute)
    .steps([{ color: base, value: null }, ...steps.map(([meaning, value]) => ({ color: COLORS[meaning], value }))]);
}

export function color(mode: dashboard.FieldColorModeId, meaning: Meaning): dashboard.FieldColorBuilder {
  return new dashboard.FieldColorBuilder().mode(mode).fixedColor(COLORS[meaning]);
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

/** Every series, for a query that has few. */
export function plot(content: Content, names: readonly string[] = Object.keys(content.series)): GraphBuilder {
  const panel = fill(new GraphBuilder(), content, 'range')
    .min(0)
    .axisSoftMax(LEAST_AXIS[content.unit])
    .noValue('None in this time range')
    .colorScheme(color(dashboard.FieldColorModeId.Shades, content.meaning ?? 'normal'))
    .lineWidth(2)
    .showPoints(common.VisibilityMode.Never)
    .legend(legend())
    .tooltip(tooltip(common.TooltipDisplayMode.Multi));
  for (const name of names) {
    const meaning = MEANINGS[name];
    if (meaning === undefined) continue;
    panel.overrideByName(name, [{ id: 'color', value: color(dashboard.FieldColorModeId.Fixed, meaning).build() }]);
  }
  return panel;
}

/** The shades of one colour are close, so this also gives each series' highest value. */
export function valueLegend(): common.VizLegendOptionsBuilder {
  return legend().calcs(['max']);
}

/** For a query that may have many series. */
export function graph(content: Content): GraphBuilder {
  return plot(highest(content, MAX_SERIES)).legend(valueLegend());
}

/** For series that add up to a whole, each named by one of `names`. */
export function stack(content: Content, names: readonly string[]): GraphBuilder {
  // The line of a series at zero would be drawn over the top of the one below it.
  return plot(content, names)
    .lineWidth(0)
    .fillOpacity(85)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal));
}

/** The value now. With no value it is grey, so that missing data never looks healthy. */
export function stat(content: Content, base: Meaning, ...steps: Step[]): StatBuilder {
  const text = content.noValue ?? 'n/a';
  const missing = { match: dashboard.SpecialValueMatch.NullAndNan, result: { text, color: COLORS.neutral } };
  return fill(new StatBuilder(), content, 'instant')
    .graphMode(common.BigValueGraphMode.None)
    .colorMode(common.BigValueColorMode.BackgroundSolid)
    .textMode(common.BigValueTextMode.Value)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']))
    .mappings([{ type: dashboard.MappingType.SpecialValue, options: missing }])
    .thresholds(thresholds(COLORS[base], steps));
}

/** The rows now, largest first by the first query. It shows only `columns`: labels, and headings of the series. */
export function table(content: Content, columns: Readonly<Record<string, Column>>): TableBuilder {
  const headings = Object.keys(content.series);
  const names = Object.keys(columns);
  const renameByName = Object.fromEntries(
    headings.map((heading, index) => [headings.length === 1 ? 'Value' : `Value #${refId(index)}`, heading]),
  );
  const indexByName = Object.fromEntries(names.map((name, index) => [name, index]));
  const panel = fill(new TableBuilder(), content, 'table')
    .noValue('None')
    .withTransformation({ id: 'merge', options: {} })
    .withTransformation({ id: 'organize', options: { renameByName } })
    .withTransformation({ id: 'filterFieldsByName', options: { include: { names } } })
    .withTransformation({ id: 'organize', options: { indexByName } })
    .withTransformation({ id: 'sortBy', options: { sort: [{ field: headings[0], desc: true }] } });
  for (const [name, { width, unit, step, link }] of Object.entries(columns)) {
    const properties = Object.entries({
      'custom.width': width,
      unit,
      links: link && [link],
      thresholds: step && thresholds('transparent', [step]).build(),
      'custom.cellOptions': step && { type: 'color-background', mode: 'basic' },
    }).flatMap(([id, value]) => (value === undefined ? [] : [{ id, value }]));
    if (properties.length > 0) panel.overrideByName(name, properties);
  }
  return panel;
}

/** Shows the values 0, 1, 2 and so on as these states. The first is the usual one: rows that never left it are hidden. */
export function timeline(content: Content, ...states: (readonly [text: string, meaning: Meaning])[]): TimelineBuilder {
  const options = Object.fromEntries(
    states.map(([text, meaning], index) => [index, { text, color: COLORS[meaning], index }]),
  );
  const usual = states[0]?.[0];
  const description = `${content.description} Shows up to ${MAX_TIMELINE_ROWS} that were not always ${usual}.`;
  return fill(new TimelineBuilder(), { ...highest(content, MAX_TIMELINE_ROWS), description }, 'range')
    .noValue(`No change from ${usual}`)
    .colorScheme(color(dashboard.FieldColorModeId.Fixed, 'neutral'))
    .mappings([{ type: dashboard.MappingType.ValueToText, options }])
    .legend(legend())
    .tooltip(tooltip(common.TooltipDisplayMode.Single));
}
