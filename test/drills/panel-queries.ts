import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const EVERYTHING = {
  cluster: '.*',
  namespace: '.*',
  job: '.+',
  instance: '.*',
  dependency: '.*',
  __rate_interval: '2m',
  __interval: '30s',
  __range: '10m',
};

/** The demo has no PostgreSQL, unguarded host or rejected credentials. test/dashboards runs these panels' queries. */
const NOT_IN_DEMO = /^(Pool use|Waiting for a connection|Unguarded .*|Rejected credentials)$/;

/** What Grafana does before it sends a query. Any variable may be a pattern here, so one query can cover every service. */
export const interpolate = (query, variables = {}) =>
  query.replaceAll('="$', '=~"$').replace(/\$([a-z_]+)/g, (_, name) => ({ ...EVERYTHING, ...variables })[name]);

/** A graph's query before it keeps only its highest series, and so drops those at zero. */
export const withAllSeries = (query) => query.split('\nand topk(')[0];

/** A service need not have a version, or run in several places. */
const labelsIn = (format) => [...format.matchAll(/\{\{(?!place|app_version)(\w+)\}\}/g)].map(([, label]) => label);

/** Every query of a dashboard's panels, annotations and variables, with the labels that it needs in its results. */
export function queriesOf({ panels, annotations, templating }) {
  return [
    ...panels.flatMap(({ title, targets = [] }) =>
      targets.map(({ expr, legendFormat }) => ({ title, query: expr, labels: labelsIn(legendFormat) })),
    ),
    ...(annotations.list ?? []).map(({ name, expr, titleFormat }) => ({
      title: name,
      query: expr,
      labels: labelsIn(titleFormat),
    })),
    ...templating.list
      .filter(({ type }) => type === 'query')
      .map(({ name, query }) => {
        const [, series, label] = /^label_values\((.*), (\w+)\)$/.exec(query);
        return { title: name, query: series, labels: [label] };
      }),
  ];
}

/** The queries that the demo must give data for. */
export function dashboardQueries(monitoring) {
  const folder = join(monitoring, 'grafana/dashboards');
  return readdirSync(folder)
    .flatMap((file) => queriesOf(JSON.parse(readFileSync(join(folder, file), 'utf8'))))
    .filter(({ title }) => !NOT_IN_DEMO.test(title))
    .map((found) => ({ ...found, query: interpolate(withAllSeries(found.query)) }));
}
