route:
  receiver: ticket
  routes:
    - matchers:
        - alertname=~"Muruna.+"
        - severity="page"
      receiver: page
      group_by:
        - cluster
        - namespace
        - job
      group_wait: 30s
      repeat_interval: 4h
    - matchers:
        - alertname=~"Muruna.+"
      receiver: ticket
      group_by:
        - cluster
        - namespace
        - job
        - alertname
      group_wait: 5m
      repeat_interval: 24h
receivers:
  - name: page
  - name: ticket
inhibit_rules:
  - source_matchers:
      - alertname=~"Muruna.+"
      - severity="page"
    target_matchers:
      - alertname=~"Muruna.+"
      - severity="ticket"
    equal:
      - cluster
      - namespace
      - job
      - alertname
      - shed
  - source_matchers:
      - alertname=~"MurunaBreakerOpen"
    target_matchers:
      - alertname=~"MurunaEndpointBreakerOpen|MurunaBreakerFlapping|MurunaFallbacksHidingOutage"
    equal:
      - cluster
      - namespace
      - job
      - kind
      - dependency
  - source_matchers:
      - alertname=~"MurunaEndpointBreakerOpen"
    target_matchers:
      - alertname=~"MurunaFallbacksHidingOutage"
    equal:
      - cluster
      - namespace
      - job
      - kind
      - dependency
  - source_matchers:
      - alertname=~"MurunaServiceSilent"
      - missing="metrics"
    target_matchers:
      - alertname=~"Muruna.+"
      - missing!="metrics"
      - alertname!="MurunaInstanceRestarting"
    equal:
      - cluster
      - namespace
      - job
