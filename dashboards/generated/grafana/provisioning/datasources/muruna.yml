apiVersion: 1
datasources:
  - name: Prometheus (Muruna)
    uid: muruna-prometheus
    type: prometheus
    access: proxy
    url: $PROMETHEUS_URL
