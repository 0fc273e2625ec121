apiVersion: 1
providers:
  - name: muruna
    folder: Muruna
    type: file
    options:
      path: /etc/grafana/dashboards/muruna
