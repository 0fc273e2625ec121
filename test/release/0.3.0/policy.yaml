version: 1
clients:
  tuned:
    timeoutMs: 800
    deadlineMs: 3000
    retry: &a1
      attempts: 2
      baseMs: 50
      maxMs: 900
      jitter: equal
      budget: false
    breakerMode: closed
    endpointModes: &a2
      GET /slow: open
    bulkhead: &a3
      concurrency: 20
      queue: 100
    hedge: &a4
      afterMs: 300
    pace: &a5
      limit: 50
      windowMs: 1000
    breaker:
      slowCallMs: 700
      openMs: 9000
      probes: 2
      failureRatio: 0.25
      windowCalls: 40
      minCalls: 10
    staleIfErrorMs: 60000
    maxResponseBytes: 4096
    maxRedirects: 1
    idleTimeoutMs: 4000
  stock:
    breaker:
      consecutiveFailures: 7
    hedge: false
  search:
    balance: failover
    replicaModes:
      http://search-1.invalid: closed
policies:
  tuned-db:
    timeoutMs: 800
    deadlineMs: 3000
    retry: *a1
    breakerMode: closed
    endpointModes: *a2
    bulkhead: *a3
    hedge: *a4
    pace: *a5
    breaker:
      slowCallMs: 700
      openMs: 9000
      probes: 2
      failures: 5
      windowMs: 30000
limits:
  tuned-limit:
    limit: 600
    windowMs: 30000
    algorithm: token-bucket
    burst: 900
    cost: 2
    mode: observe
    onStoreFailure: allow
    maxKeys: 5000
    scale: 1
    ceiling: 9000
    blockMs: 60000
    perClient:
      203.0.113.9: 20
      198.51.100.0/24: 10
      ann: 5000
  leaky-bucket:
    maxWaitMs: 1
sheds:
  tuned-shed:
    mode: off
    maxConcurrency: 64
    maxWaitMs: 200
    minPriority: normal
concurrencyLimits:
  exports:
    scale: 1
    ceiling: 5
    perClient:
      203.0.113.9: 2
      2001:db8::/32: 1
    maxAbandonedMs: 5000
features:
  tuned-feature:
    enabled: false
