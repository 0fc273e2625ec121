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
    bulkhead: &a2
      concurrency: 20
      queue: 100
    hedge: &a3
      afterMs: 300
    pace: &a4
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
  stock:
    breaker:
      consecutiveFailures: 7
    hedge: false
policies:
  tuned-db:
    timeoutMs: 800
    deadlineMs: 3000
    retry: *a1
    breakerMode: closed
    bulkhead: *a2
    hedge: *a3
    pace: *a4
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
  leaky-bucket:
    maxWaitMs: 1
sheds:
  tuned-shed:
    mode: off
    maxConcurrency: 64
    maxWaitMs: 200
    minPriority: normal
features:
  tuned-feature:
    enabled: false
