global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files:
  - muruna/rules.yml

scrape_configs:
  - job_name: checkout
    static_configs:
      - targets: ["demo:9464", "demo:9467"]
  - job_name: shipping
    static_configs:
      - targets: ["demo:9465"]
  - job_name: payment
    static_configs:
      - targets: ["demo:9466"]
