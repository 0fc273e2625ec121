export const DASHBOARD_PROVIDER = {
  apiVersion: 1,
  providers: [{ name: 'muruna', folder: 'Muruna', type: 'file', options: { path: '/etc/grafana/dashboards/muruna' } }],
};

/** Grafana reads the address from its environment. Its own name keeps it from replacing a user's data source. */
export const DATASOURCE_PROVIDER = {
  apiVersion: 1,
  datasources: [
    {
      name: 'Prometheus (Muruna)',
      uid: 'muruna-prometheus',
      type: 'prometheus',
      access: 'proxy',
      url: '$PROMETHEUS_URL',
    },
  ],
};
