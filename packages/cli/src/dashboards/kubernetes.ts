import { posix } from 'node:path';
import { parse, stringify } from 'yaml';
import type { Choices } from './blanks.ts';

const OPERATOR = 'monitoring.coreos.com/v1';

function resource(apiVersion: string, kind: string, name: string, body: object, labels: object): string {
  const metadata = { name, labels: { 'app.kubernetes.io/part-of': 'muruna', ...labels } };
  // Kubernetes reads YAML 1.1.
  return stringify({ apiVersion, kind, metadata, ...body }, { lineWidth: 0, version: '1.1' });
}

const POD_MONITOR = {
  selector: { matchLabels: { 'muruna-metrics': 'true' } },
  namespaceSelector: { any: true },
  // Otherwise every service would have the same job, the PodMonitor's name.
  jobLabel: 'app.kubernetes.io/name',
  podMetricsEndpoints: [
    {
      port: 'ops',
      path: '/metrics',
      interval: '15s',
      // The Operator's label of this name would displace Muruna's.
      relabelings: [{ action: 'labeldrop', regex: 'endpoint' }],
    },
  ],
};

/** The rules and dashboards among `files` as Kubernetes resources, by their path in the output folder. */
export function kubernetesFiles(
  files: ReadonlyMap<string, string>,
  { labels }: Choices,
): [path: string, text: string][] {
  const rules = parse(files.get('prometheus/rules.yml') as string);
  // One each, because `kubectl apply` keeps a copy of a resource in an annotation of at most 256 KiB.
  const dashboards = [...files]
    .filter(([path]) => path.startsWith('grafana/dashboards/'))
    .map(([path, json]): [string, string] => {
      const { name, base } = posix.parse(path);
      const configMap = resource(
        'v1',
        'ConfigMap',
        name,
        { data: { [base]: json } },
        { grafana_dashboard: '1', ...labels },
      );
      return [`kubernetes/${name}.yaml`, configMap];
    });
  return [
    ['kubernetes/prometheus-rule.yaml', resource(OPERATOR, 'PrometheusRule', 'muruna', { spec: rules }, labels)],
    ['kubernetes/pod-monitor.yaml', resource(OPERATOR, 'PodMonitor', 'muruna', { spec: POD_MONITOR }, labels)],
    ...dashboards,
  ];
}
