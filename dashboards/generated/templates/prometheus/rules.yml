groups:
  - name: muruna-objectives
    rules:
      - record: job:muruna_availability:burnrate5m
        expr: sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"error|shed"}[5m])) / (sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"success|client_error|aborted|error|shed"}[5m])) > 0) / <<availabilityBudget>>
      - record: job:muruna_availability:burnrate30m
        expr: sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"error|shed"}[30m])) / (sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"success|client_error|aborted|error|shed"}[30m])) > 0) / <<availabilityBudget>>
      - record: job:muruna_availability:burnrate1h
        expr: sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"error|shed"}[1h])) / (sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"success|client_error|aborted|error|shed"}[1h])) > 0) / <<availabilityBudget>>
      - record: job:muruna_availability:burnrate6h
        expr: sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"error|shed"}[6h])) / (sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"success|client_error|aborted|error|shed"}[6h])) > 0) / <<availabilityBudget>>
      - record: job:muruna_availability:burnrate3d
        expr: sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"error|shed"}[3d])) / (sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"success|client_error|aborted|error|shed"}[3d])) > 0) / <<availabilityBudget>>
      - record: job:muruna_latency:burnrate5m
        expr: (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[5m])) - sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_bucket{le=~"<<latencyBound>>"}[5m]))) / (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[5m])) > 0) / <<latencyBudget>>
      - record: job:muruna_latency:burnrate30m
        expr: (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[30m])) - sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_bucket{le=~"<<latencyBound>>"}[30m]))) / (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[30m])) > 0) / <<latencyBudget>>
      - record: job:muruna_latency:burnrate1h
        expr: (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[1h])) - sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_bucket{le=~"<<latencyBound>>"}[1h]))) / (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[1h])) > 0) / <<latencyBudget>>
      - record: job:muruna_latency:burnrate6h
        expr: (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[6h])) - sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_bucket{le=~"<<latencyBound>>"}[6h]))) / (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[6h])) > 0) / <<latencyBudget>>
      - record: job:muruna_latency:burnrate3d
        expr: (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[3d])) - sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_bucket{le=~"<<latencyBound>>"}[3d]))) / (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[3d])) > 0) / <<latencyBudget>>
      - alert: MurunaAvailabilityBurn
        expr: |-
          (job:muruna_availability:burnrate1h > <<availabilityBurn:14.4>>
            and job:muruna_availability:burnrate5m > <<availabilityBurn:14.4>>
            and sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"error|shed"}[1h])) >= 10)
          or
          (job:muruna_availability:burnrate6h > <<availabilityBurn:6>>
            and job:muruna_availability:burnrate30m > <<availabilityBurn:6>>
            and sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"error|shed"}[6h])) >= 10)
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is spending its availability budget fast."
          description: It has {{ $value | printf "%.1f" }} times as many bad requests as the objective allows. The objective is that <<availability>> of requests succeed.
          runbook_url: <<runbookUrl>>/MurunaAvailabilityBurn.md
      - alert: MurunaAvailabilityBurn
        expr: |-
          (job:muruna_availability:burnrate3d > <<availabilityBurn:1>>
            and job:muruna_availability:burnrate6h > <<availabilityBurn:1>>
            and sum by (cluster, namespace, job) (increase(muruna_requests_total{outcome=~"error|shed"}[3d])) >= 10)
        for: 1h
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is spending its availability budget steadily."
          description: It has {{ $value | printf "%.1f" }} times as many bad requests as the objective allows. The objective is that <<availability>> of requests succeed.
          runbook_url: <<runbookUrl>>/MurunaAvailabilityBurn.md
      - alert: MurunaLatencyBurn
        expr: |-
          (job:muruna_latency:burnrate1h > <<latencyBurn:14.4>>
            and job:muruna_latency:burnrate5m > <<latencyBurn:14.4>>
            and (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[1h])) - sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_bucket{le=~"<<latencyBound>>"}[1h]))) >= 10)
          or
          (job:muruna_latency:burnrate6h > <<latencyBurn:6>>
            and job:muruna_latency:burnrate30m > <<latencyBurn:6>>
            and (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[6h])) - sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_bucket{le=~"<<latencyBound>>"}[6h]))) >= 10)
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is spending its latency budget fast."
          description: It has {{ $value | printf "%.1f" }} times as many bad requests as the objective allows. The objective is that <<latencyTarget>> are served within <<latency>>.
          runbook_url: <<runbookUrl>>/MurunaLatencyBurn.md
      - alert: MurunaLatencyBurn
        expr: |-
          (job:muruna_latency:burnrate3d > <<latencyBurn:1>>
            and job:muruna_latency:burnrate6h > <<latencyBurn:1>>
            and (sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_count[3d])) - sum by (cluster, namespace, job) (increase(muruna_served_duration_seconds_bucket{le=~"<<latencyBound>>"}[3d]))) >= 10)
        for: 1h
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is spending its latency budget steadily."
          description: It has {{ $value | printf "%.1f" }} times as many bad requests as the objective allows. The objective is that <<latencyTarget>> are served within <<latency>>.
          runbook_url: <<runbookUrl>>/MurunaLatencyBurn.md
  - name: muruna-dependencies
    rules:
      - alert: MurunaBreakerOpen
        expr: |-
          count by (cluster, namespace, job, kind, dependency) (min by (cluster, namespace, job, kind, dependency, instance) (muruna_breaker_state{state="closed"}) == 0 unless max by (cluster, namespace, job, kind, dependency, instance) (muruna_breaker_forced) == 1)
          and
          sum by (cluster, namespace, job, kind, dependency) (increase(muruna_calls_total{result=~"failure|rejected"}[2m])) > 0
        for: 3m
        labels:
          severity: page
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} has stopped calling {{ $labels.dependency }}."
          description: Its breaker is not closed on {{ $value }} instance(s), and calls are failing or being rejected.
          shell: export DEPENDENCY='{{ reReplaceAll "'" `'"'"'` $labels.dependency }}' SETTINGS={{ if eq $labels.kind "client" }}clients{{ else }}policies{{ end }}.'{{ reReplaceAll "'" `'"'"'` $labels.dependency }}'
          runbook_url: <<runbookUrl>>/MurunaBreakerOpen.md
      - alert: MurunaEndpointBreakerOpen
        expr: max by (cluster, namespace, job, kind, dependency, endpoint) (label_replace(max_over_time(muruna_endpoint_breakers_open{scope="endpoint", state="open"}[2m]), "endpoint", "$1", "exported_endpoint", "(.+)")) > 0
        for: 5m
        labels:
          severity: page
        annotations:
          summary: '{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} has stopped calling {{ if ne $labels.endpoint "unnamed" }}{{ $labels.endpoint }}{{ else }}an endpoint{{ end }} of {{ $labels.dependency }}.'
          description: That endpoint keeps failing its probes. `muruna status` names it, and says why its breaker opened.
          shell: export DEPENDENCY='{{ reReplaceAll "'" `'"'"'` $labels.dependency }}' SETTINGS={{ if eq $labels.kind "client" }}clients{{ else }}policies{{ end }}.'{{ reReplaceAll "'" `'"'"'` $labels.dependency }}'{{ if ne $labels.endpoint "unnamed" }} ENDPOINT='{{ reReplaceAll "'" `'"'"'` $labels.endpoint }}'{{ end }}
          runbook_url: <<runbookUrl>>/MurunaEndpointBreakerOpen.md
      - alert: MurunaLastReplica
        expr: |-
          count by (cluster, namespace, job, kind, dependency) (sum by (cluster, namespace, job, kind, dependency, instance) (muruna_replica_state{state="in"}) == 1 and sum by (cluster, namespace, job, kind, dependency, instance) (muruna_replica_state{state="out"}) > 0)
          and
          sum by (cluster, namespace, job, kind, dependency) (increase(muruna_replica_attempts_total{outcome="failure"}[2m])) > 0
        for: 5m
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is down to the last replica of {{ $labels.dependency }}."
          description: The others keep failing, as seen from {{ $value }} instance(s). `muruna status` names them, and says why.
          shell: export DEPENDENCY='{{ reReplaceAll "'" `'"'"'` $labels.dependency }}' SETTINGS={{ if eq $labels.kind "client" }}clients{{ else }}policies{{ end }}.'{{ reReplaceAll "'" `'"'"'` $labels.dependency }}'
          runbook_url: <<runbookUrl>>/MurunaLastReplica.md
      - alert: MurunaBreakerFlapping
        expr: max by (cluster, namespace, job, kind, dependency) (increase(muruna_breaker_transitions_total{to="closed"}[15m])) >= 4
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }}'s breaker for {{ $labels.dependency }} keeps opening and closing."
          description: On one instance it closed {{ $value | printf "%.0f" }} times in 15 minutes.
          shell: export DEPENDENCY='{{ reReplaceAll "'" `'"'"'` $labels.dependency }}' SETTINGS={{ if eq $labels.kind "client" }}clients{{ else }}policies{{ end }}.'{{ reReplaceAll "'" `'"'"'` $labels.dependency }}'
          runbook_url: <<runbookUrl>>/MurunaBreakerFlapping.md
      - alert: MurunaRetryStorm
        expr: |-
          sum by (cluster, namespace, job, kind, dependency) (increase(muruna_retries_total[2m])) / (sum by (cluster, namespace, job, kind, dependency) (increase(muruna_calls_total[2m])) > 0) > 0.25
          and
          sum by (cluster, namespace, job, kind, dependency) (increase(muruna_retries_total[2m])) >= 30 unless max by (cluster, namespace, job, kind, dependency) (muruna_dependency_any_origin)
        for: 5m
        labels:
          severity: page
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }}'s retries are adding to the load on {{ $labels.dependency }}."
          description: Retries add {{ $value | humanizePercentage }} to the calls made.
          shell: export DEPENDENCY='{{ reReplaceAll "'" `'"'"'` $labels.dependency }}' SETTINGS={{ if eq $labels.kind "client" }}clients{{ else }}policies{{ end }}.'{{ reReplaceAll "'" `'"'"'` $labels.dependency }}'
          runbook_url: <<runbookUrl>>/MurunaRetryStorm.md
      - alert: MurunaFallbacksHidingOutage
        expr: |-
          sum by (cluster, namespace, job, kind, dependency) (increase(muruna_fallbacks_total[5m])) / (sum by (cluster, namespace, job, kind, dependency) (increase(muruna_calls_total[5m])) > 0) > 0.1
          and
          sum by (cluster, namespace, job, kind, dependency) (increase(muruna_fallbacks_total[5m])) >= 3
        for: 10m
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is answering without {{ $labels.dependency }}."
          description: "{{ $value | humanizePercentage }} of calls get a fallback or a stale copy. The error rate does not show this."
          shell: export DEPENDENCY='{{ reReplaceAll "'" `'"'"'` $labels.dependency }}' SETTINGS={{ if eq $labels.kind "client" }}clients{{ else }}policies{{ end }}.'{{ reReplaceAll "'" `'"'"'` $labels.dependency }}'
          runbook_url: <<runbookUrl>>/MurunaFallbacksHidingOutage.md
      - alert: MurunaUpstreamLimitingUs
        expr: |-
          sum by (cluster, namespace, job, kind, dependency) (increase(muruna_throttled_attempts_total[5m])) / (sum by (cluster, namespace, job, kind, dependency) (increase(muruna_attempts_total[5m])) > 0) > 0.05
          and
          sum by (cluster, namespace, job, kind, dependency) (increase(muruna_throttled_attempts_total[5m])) >= 10
        for: 10m
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.dependency }} is rate limiting {{ $labels.job }}."
          description: "{{ $value | humanizePercentage }} of attempts are answered with 429."
          shell: export DEPENDENCY='{{ reReplaceAll "'" `'"'"'` $labels.dependency }}' SETTINGS={{ if eq $labels.kind "client" }}clients{{ else }}policies{{ end }}.'{{ reReplaceAll "'" `'"'"'` $labels.dependency }}'
          runbook_url: <<runbookUrl>>/MurunaUpstreamLimitingUs.md
  - name: muruna-inbound
    rules:
      - alert: MurunaRateLimitSurge
        expr: |-
          sum by (cluster, namespace, job, limit) (increase(muruna_limit_decisions_total{decision="refused"}[2m])) / (sum by (cluster, namespace, job, limit) (increase(muruna_limit_decisions_total[2m])) > 0) > 0.2
          and
          sum by (cluster, namespace, job, limit) (increase(muruna_limit_decisions_total{decision="refused"}[2m])) >= 50
        for: 5m
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is sending a surge of 429s."
          description: The limit {{ $labels.limit }} rejects {{ $value | humanizePercentage }} of its requests.
          shell: export LIMIT='{{ reReplaceAll "'" `'"'"'` $labels.limit }}'
          runbook_url: <<runbookUrl>>/MurunaRateLimitSurge.md
      - alert: MurunaSheddingLoad
        expr: |-
          sum by (cluster, namespace, job, shed) (increase(muruna_shed_decisions_total{priority=~"critical|normal", decision="shed"}[2m])) / (sum by (cluster, namespace, job, shed) (increase(muruna_shed_decisions_total{priority=~"critical|normal"}[2m])) > 0) > 0.05
          and
          sum by (cluster, namespace, job, shed) (increase(muruna_shed_decisions_total{priority=~"critical|normal", decision="shed"}[2m])) >= 10
        for: 5m
        labels:
          severity: page
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is overloaded, and is shedding normal or critical requests."
          description: "{{ $labels.shed }} answers {{ $value | humanizePercentage }} of them with 503."
          shell: export SHED='{{ reReplaceAll "'" `'"'"'` $labels.shed }}'
          runbook_url: <<runbookUrl>>/MurunaSheddingLoad.md
      - alert: MurunaSheddingLoad
        expr: |-
          sum by (cluster, namespace, job, shed) (increase(muruna_shed_decisions_total{priority="low", decision="shed"}[2m])) / (sum by (cluster, namespace, job, shed) (increase(muruna_shed_decisions_total{priority="low"}[2m])) > 0) > 0.05
          and
          sum by (cluster, namespace, job, shed) (increase(muruna_shed_decisions_total{priority="low", decision="shed"}[2m])) >= 10
        for: 5m
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is overloaded, and is shedding low-priority requests."
          description: "{{ $labels.shed }} answers {{ $value | humanizePercentage }} of them with 503."
          shell: export SHED='{{ reReplaceAll "'" `'"'"'` $labels.shed }}'
          runbook_url: <<runbookUrl>>/MurunaSheddingLoad.md
      - alert: MurunaCallersHangingUp
        expr: |-
          sum by (cluster, namespace, job) (increase(http_server_request_duration_seconds_count{http_response_status_code="499"}[2m]) and on (cluster, namespace, job, instance) count by (cluster, namespace, job, instance) (last_over_time(muruna_draining[5m]))) / (sum by (cluster, namespace, job) (increase(http_server_request_duration_seconds_count[2m]) and on (cluster, namespace, job, instance) count by (cluster, namespace, job, instance) (last_over_time(muruna_draining[5m]))) > 0) > 0.25
          and
          sum by (cluster, namespace, job) (increase(http_server_request_duration_seconds_count{http_response_status_code="499"}[2m]) and on (cluster, namespace, job, instance) count by (cluster, namespace, job, instance) (last_over_time(muruna_draining[5m]))) >= 20
        for: 5m
        labels:
          severity: page
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }}'s callers disconnect before it responds."
          description: "{{ $value | humanizePercentage }} of callers disconnect early. The availability objective does not count these requests."
          runbook_url: <<runbookUrl>>/MurunaCallersHangingUp.md
      - alert: MurunaQueueFilling
        expr: max by (cluster, namespace, job, kind, name, queue) (avg_over_time(muruna_queue_depth[2m]) / (muruna_queue_capacity > 0)) > 0.8
        for: 5m
        labels:
          severity: page
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }}'s {{ $labels.queue }} queue {{ $labels.name }} is nearly full."
          description: It is {{ $value | humanizePercentage }} full on the worst instance.
          shell: "{{ if eq $labels.queue \"bulkhead\" }}export SETTINGS={{ if eq $labels.kind \"client\" }}clients{{ else }}policies{{ end }}.'{{ reReplaceAll \"'\" `'\"'\"'` $labels.name }}'{{ end }}"
          runbook_url: <<runbookUrl>>/MurunaQueueFilling.md
  - name: muruna-operations
    rules:
      - alert: MurunaRedisDegraded
        expr: min by (cluster, namespace, job) (muruna_store_healthy) == 0
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} has lost Redis."
          description: Limits are not shared, requests with an idempotency key get 503, and overrides reach one instance.
          runbook_url: <<runbookUrl>>/MurunaRedisDegraded.md
      - alert: MurunaRedisDegraded
        expr: max by (cluster, namespace, job) (increase(muruna_store_outages_total[15m])) >= 5
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} keeps losing Redis."
          description: One instance lost it {{ $value | printf "%.0f" }} times in 15 minutes.
          runbook_url: <<runbookUrl>>/MurunaRedisDegraded.md
      - alert: MurunaProcessSaturated
        expr: max by (cluster, namespace, job, instance) (rate(muruna_event_loop_seconds_total{state="active"}[5m])) > 0.9
        for: 10m
        labels:
          severity: ticket
          resource: event-loop time
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}An instance of {{ $labels.job }} has little event-loop time to spare."
          description: "{{ $labels.instance }} is using {{ $value | humanizePercentage }} of it."
          runbook_url: <<runbookUrl>>/MurunaProcessSaturated.md
      - alert: MurunaProcessSaturated
        expr: max by (cluster, namespace, job, instance) (nodejs_heap_size_used_bytes / (muruna_heap_limit_bytes > 0)) > 0.7
        for: 3m
        labels:
          severity: ticket
          resource: heap
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}An instance of {{ $labels.job }} has little heap to spare."
          description: "{{ $labels.instance }} is using {{ $value | humanizePercentage }} of it."
          runbook_url: <<runbookUrl>>/MurunaProcessSaturated.md
      - alert: MurunaInstanceRestarting
        expr: |-
          (max by (cluster, namespace, job, instance) (changes(process_start_time_seconds[30m]) and on (cluster, namespace, job, instance) count by (cluster, namespace, job, instance) (last_over_time(muruna_draining[30m]))) >= 3 unless count by (cluster, namespace, job, instance) (last_over_time(muruna_build_info[30m])) >= 3)
          and
          max by (cluster, namespace, job, instance) (changes(process_start_time_seconds[15m]) and on (cluster, namespace, job, instance) count by (cluster, namespace, job, instance) (last_over_time(muruna_draining[15m]))) > 0
        labels:
          severity: page
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}An instance of {{ $labels.job }} keeps restarting."
          description: "{{ $labels.instance }} restarted {{ $value }} times in 30 minutes."
          runbook_url: <<runbookUrl>>/MurunaInstanceRestarting.md
      - alert: MurunaPolicyFileRejected
        expr: min by (cluster, namespace, job) (muruna_policy_file_healthy) == 0
        for: 5m
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }}'s policy file is rejected."
          description: Running instances keep the last good settings, but a new instance cannot start.
          runbook_url: <<runbookUrl>>/MurunaPolicyFileRejected.md
      - alert: MurunaControlLoginsFailing
        expr: sum by (cluster, namespace, job) (increase(muruna_control_denials_total{reason=~"bad_token|throttled"}[15m])) >= 10
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}Something keeps trying wrong tokens on {{ $labels.job }}'s control API."
          description: '{{ $value | printf "%.0f" }} requests were rejected in 15 minutes.'
          runbook_url: <<runbookUrl>>/MurunaControlLoginsFailing.md
      - alert: MurunaOverrideLeftOn
        expr: max by (cluster, namespace, job) (max_over_time(muruna_overrides_active[5m])) > 0
        for: 4h
        labels:
          severity: ticket
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} has run on overrides for four hours."
          description: "{{ $value }} override(s) are in effect. Each expires by itself, perhaps when nobody is watching."
          runbook_url: <<runbookUrl>>/MurunaOverrideLeftOn.md
      - alert: MurunaServiceSilent
        expr: |-
          count by (cluster, namespace, job) (last_over_time(muruna_draining[1d]))
          unless
          count by (cluster, namespace, job) (muruna_draining)
        for: 5m
        labels:
          severity: page
          missing: metrics
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}No instance of {{ $labels.job }} is reporting."
          description: It is down, or Prometheus cannot reach it. Its other alerts cannot fire until it reports again.
          runbook_url: <<runbookUrl>>/MurunaServiceSilent.md
      - alert: MurunaServiceSilent
        expr: |-
          sum by (cluster, namespace, job) (rate(muruna_requests_total[10m])) == 0
          and
          sum by (cluster, namespace, job) (rate(muruna_requests_total[1h] offset 10m)) > 1
        labels:
          severity: page
          missing: requests
        annotations:
          summary: "{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}{{ $labels.job }} is up, but its traffic has stopped."
          description: No request has ended in 10 minutes, after an hour with more than one a second.
          runbook_url: <<runbookUrl>>/MurunaServiceSilent.md
