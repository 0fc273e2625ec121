import { contend, cpuPerOperation } from './contend.mjs';

const noop = async () => 1;
const fail = async () => {
  throw new Error('down');
};
const HOUR = 3_600_000;

const GUARDS = {
  async muruna(openMs) {
    const { createResilience } = await import('muruna');
    const policy = createResilience({ service: 'bench' }).policy({ name: 'work', breaker: { openMs } });
    return (work) => policy.run(work);
  },
  async opossum(resetTimeout) {
    const { default: CircuitBreaker } = await import('opossum');
    const breaker = new CircuitBreaker((work) => work(), { timeout: 3000, errorThresholdPercentage: 50, resetTimeout });
    return (work) => breaker.fire(work);
  },
  async cockatiel(halfOpenAfter, isOpen) {
    const c = await import('cockatiel');
    const breaker = c.circuitBreaker(c.handleAll, { halfOpenAfter, breaker: new c.ConsecutiveBreaker(5) });
    const retry = c.retry(c.handleAll, { maxAttempts: 3, backoff: new c.ExponentialBackoff() });
    // Its retry would wait and try an open breaker again, so rejection is measured on the breaker alone.
    const policy = isOpen ? breaker : c.wrap(retry, breaker, c.timeout(2000, c.TimeoutStrategy.Aggressive));
    return (work) => policy.execute(work);
  },
};

async function setUp(name, state) {
  const run = await GUARDS[name](HOUR, state === 'open');
  if (state === 'closed') return cpuPerOperation(name === 'cockatiel' ? 20_000 : 400_000, 1, () => run(noop));

  for (let call = 0; call < 30; call++) await run(fail).catch(() => {});
  return cpuPerOperation(100_000, 1, async () => {
    try {
      await run(noop);
    } catch {
      return;
    }
    throw new Error(`${name} let a call through`);
  });
}

await contend(Object.fromEntries(Object.keys(GUARDS).map((name) => [name, (state) => setUp(name, state)])));
