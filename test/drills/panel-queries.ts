import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const VARIABLES = {
  cluster: '.*',
  namespace: '.*',
  job: '.+',
  instance: '.*',
  dependency: '.*',
  __rate_interval: '2m',
};

/** What Grafana does before it sends a query. */
export const interpolate = (query) => query.replace(/\$([a-z_]+)/g, (_, name) => VARIABLES[name]);

/** A service need not have a cluster or a namespace. */
const labelsIn = (format) => [...format.matchAll(/\{\{(?!cluster|namespace)(\w+)\}\}/g)].map(([, label]) => label);

/** Every query of every panel, annotation and variable, with the labels that it needs in its results. */
export function dashboardQueries(monitoring) {
  const folder = join(monitoring, 'grafana/dashboards');
  return readdirSync(folder).flatMap((file) => {
    const { panels, annotations, templating } = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    return [
      ...panels.flatMap(({ title, targets = [] }) =>
        targets.map(({ expr, legendFormat }) => ({ title, query: expr, labels: labelsIn(legendFormat) })),
      ),
      ...annotations.list.map(({ name, expr, titleFormat }) => ({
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
    ].map((found) => ({ ...found, query: interpolate(found.query) }));
  });
}
