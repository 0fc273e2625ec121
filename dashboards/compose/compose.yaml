# The demo shop, with Prometheus and Grafana. Every port is published on loopback only.
name: muruna-demo

services:
  demo:
    build: &muruna
      context: ../..
      dockerfile: dashboards/compose/Dockerfile
    init: true
    environment:
      MURUNA_TOKEN: "${MURUNA_TOKEN:?Set it to the output of openssl rand -hex 32}"
    ports:
      - 127.0.0.1:3000:3000
      - 127.0.0.1:9464:9464

  # Writes the rules and dashboards, and exits. New volumes belong to root.
  files:
    build: *muruna
    user: root
    command: [node, dist/cli/main.js, dashboards, --force, --out, /out]
    volumes:
      - rules:/out/prometheus
      - provisioning:/out/grafana/provisioning
      - dashboards:/out/grafana/dashboards

  prometheus:
    image: prom/prometheus:v3.5.0
    depends_on: &written
      files:
        condition: service_completed_successfully
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --enable-feature=exemplar-storage
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - rules:/etc/prometheus/muruna:ro
    ports:
      - 127.0.0.1:9090:9090

  grafana:
    image: grafana/grafana:12.2.0
    depends_on: *written
    environment:
      PROMETHEUS_URL: http://prometheus:9090
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/muruna/muruna-overview.json
    volumes:
      - provisioning:/etc/grafana/provisioning:ro
      - dashboards:/etc/grafana/dashboards/muruna:ro
      - ../runbooks:/usr/share/grafana/public/runbooks:ro
    ports:
      - 127.0.0.1:3300:3000

volumes:
  rules:
  provisioning:
  dashboards:
