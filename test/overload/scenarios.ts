import { seededRandom } from '../support/random.ts';
import { Simulation } from './simulation.ts';

/** How much a fault covers. `replica` is a width only where it is asked for. `latency` fails nothing: the dependency, which has no limit of capacity, gets slower. */
export const WIDTHS = ['item', 'caller', 'endpoint', 'dependency', 'latency'];
export const SHAPES = ['sudden', 'slow', 'partial', 'flapping'];

export const FAULT_AT_MS = 20_000;
const FAULT_MS = 60_000;
const RECOVERY_MS = 10_000;
const TIMEOUT_MS = 2000;
const DEFAULT_RULE = { failureRatio: 0.5, windowCalls: 100, minCalls: 20, openMs: 5000, probes: 3 };

/** A service and one fault, as plain data that `play` can replay. `fault` fixes any of the fault's fields. */
export function generate(seed, fault = {}) {
  const random = seededRandom(seed);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const width = fault.width ?? pick(...WIDTHS);
  // A narrow fault needs something beside it that works.
  const count = (name, ...choices) => pick(...choices.filter((choice) => name !== width || choice > 1));
  const service = {
    perSecond: pick(10, 30, 100),
    latencyMs: pick(5, 50, 200),
    attempts: pick(1, 1, 3),
    /** The nth busiest has 1 / n ** skew of the busiest one's traffic. */
    skew: pick(0, 1, 2, 4),
    routes: pick(1, 3, 10),
    /** With none, all calls come from jobs. */
    callers: count('caller', 0, 1, 3, 30, 1000),
    /** A client's endpoints, a policy's keys or a database's statements. */
    endpoints: count('endpoint', 0, 1, 3, 10, 200),
    items: count('item', 0, 1, 5, 1000),
  };
  if (width === 'item') service.endpoints ||= 1;
  if (service.endpoints === 0) service.items = 0;
  if (width === 'replica') service.replicas = pick(2, 3, 10);
  const total = service[`${width}s`] ?? 1;
  const first = pick(0, 0, 1);
  const broken = Array.from({ length: Math.min(pick(1, 2, 5), total - 1) }, (_, index) => first + index);
  const details = {
    shape: width === 'latency' ? pick(...SHAPES, 'drifting') : pick(...SHAPES),
    /** A wide fault may also refuse connections. */
    symptom: pick('error', 'hang', ['dependency', 'replica'].includes(width) ? 'unreachable' : 'error'),
    periodMs: pick(2000, 7000, 20_000),
    slowMs: pick(250, 800, 1500),
  };
  return { seed, ...service, fault: { width, broken, ...details, ...fault } };
}

/** From 0, no fault, to 1: the share of covered calls that fail, or how far latency has moved to `slowMs`. */
function severity({ shape, periodMs }, at) {
  const age = at - FAULT_AT_MS;
  if (age < 0 || age >= FAULT_MS) return 0;
  if (shape === 'slow') return Math.min(1, age / periodMs);
  if (shape === 'flapping') return 1 - (Math.floor(age / periodMs) % 2);
  if (shape === 'drifting') return (1 - Math.cos((Math.PI * age) / periodMs)) / 2;
  return shape === 'partial' ? 0.7 : 1;
}

function uneven(count, skew, random) {
  let total = 0;
  const bounds = Array.from({ length: count }, (_, index) => (total += (index + 1) ** -skew));
  return () => {
    const point = random() * total;
    return count === 0 ? undefined : bounds.findIndex((bound) => point < bound);
  };
}

/** Chance is drawn here, once, so that every run of a scenario meets the same requests with the same luck. */
export function requestsOf(scenario) {
  const { seed, perSecond, skew, attempts, fault } = scenario;
  const random = seededRandom(seed + 1_000_000);
  const [route, caller, endpoint, item] = ['routes', 'callers', 'endpoints', 'items'].map((name) =>
    uneven(scenario[name], skew, random),
  );
  const gapMs = () => (-Math.log(1 - random()) * 1000) / perSecond;
  const requests = [];
  for (let at = 0; at < FAULT_AT_MS + FAULT_MS + RECOVERY_MS; at += gapMs()) {
    const request = { at, route: route(), caller: caller(), endpoint: endpoint(), item: item(), pace: 0.5 + random() };
    const isCovered = fault.width === 'dependency' || fault.broken.includes(request[fault.width]);
    const isInFault = at >= FAULT_AT_MS && at < FAULT_AT_MS + FAULT_MS;
    requests.push({ ...request, isCovered, isInFault, luck: Array.from({ length: attempts }, random) });
  }
  return requests;
}

function targetOf({ caller, endpoint, item }) {
  const name = (prefix, number) => (number === undefined ? undefined : `${prefix}${number}`);
  return {
    caller: name('c', caller),
    endpoint: name('e', endpoint),
    item: name(`e${endpoint}/`, item),
    isNamed: false,
  };
}

/**
 * Sends the scenario's requests, each of which calls the dependency. `Breakers` is that class, from any version, and
 * `shed` puts the real shed() in front. With neither, it is the service without Muruna. Each result has the request's
 * fields, the attempts `sent`, and an `outcome` at `endedAt`: `served`, `failed`, `refused` by a breaker, or `shed`.
 */
export async function play(
  scenario,
  { Breakers, rule = DEFAULT_RULE, shed = false, onLeftOut } = {},
  requests = requestsOf(scenario),
) {
  const { fault, latencyMs, attempts } = scenario;
  const simulation = new Simulation(scenario.seed);
  const narrowChanged = ({ width, target }, { from }) =>
    width?.kind === 'replica' && from === 'closed' && onLeftOut?.(Number(target.origin));
  const breakers = Breakers && new Breakers(rule, simulation.clock, { dependencyChanged() {}, narrowChanged });
  const replicas = Array.from({ length: scenario.replicas ?? 0 }, (_, index) => String(index));
  if (replicas.length > 0) breakers?.replicas.set(replicas, seededRandom(scenario.seed));
  let turn = 0;

  function call(result, done) {
    const end = (outcome) => done(Object.assign(result, { outcome, endedAt: simulation.now }));
    const permits = breakers?.acquire(targetOf(result), simulation.now, result);
    if (typeof permits === 'number') return end('refused');
    const level = severity(fault, simulation.now);
    // Without Muruna, replicas take turns.
    const replica = permits?.replica?.origin ?? replicas[turn++ % replicas.length];
    if (replica !== undefined) result.tried = [...(result.tried ?? []), replica];
    const isCovered = fault.width === 'replica' ? fault.broken.includes(Number(replica)) : result.isCovered;
    const fails = isCovered && result.luck[result.sent] < level;
    const usualMs = latencyMs + (fault.width === 'latency' ? level * (fault.slowMs - latencyMs) : 0);
    const ms = fails && fault.symptom === 'hang' ? TIMEOUT_MS : Math.min(TIMEOUT_MS, usualMs * result.pace);
    result.startedAt ??= simulation.now;
    result.sent++;
    simulation.after(ms, () => {
      breakers?.record(
        permits,
        fails ? 'failure' : 'success',
        fails && fault.symptom === 'unreachable',
        ms,
        simulation.now,
      );
      if (fails && result.sent < attempts) simulation.after(100 * result.pace, () => call(result, done));
      else end(fails ? 'failed' : 'served');
    });
  }

  const routes = Array.from(
    { length: scenario.routes },
    () => (res, req) =>
      call(req.flow.result, ({ outcome }) =>
        Object.assign(res, { statusCode: outcome === 'served' ? 200 : 502 }).end(),
      ),
  );
  const results = requests.map((request) => ({ ...request, sent: 0, outcome: 'shed', endedAt: undefined }));
  for (const result of results) {
    const flow = { result, client: `caller ${result.caller}`, priority: 'normal' };
    simulation.after(result.at, () => (shed ? simulation.send(routes[result.route], flow) : call(result, () => {})));
  }
  const totalMs = FAULT_AT_MS + FAULT_MS + RECOVERY_MS + 10_000;
  if (shed) await simulation.run(totalMs);
  else while (simulation.now < totalMs) simulation.tick();
  await simulation.resilience.close();
  return results;
}

/** Plays it with `guards` and without. `isLost` marks the work that would have succeeded, and was refused. */
export async function compare(scenario, guards, requests = requestsOf(scenario)) {
  const bare = await play(scenario, {}, requests);
  return (await play(scenario, guards, requests)).map((result, index) => ({
    ...result,
    isLost: bare[index].outcome === 'served' && (result.outcome === 'refused' || result.outcome === 'shed'),
  }));
}

/** For the message of a check that fails. */
export const replayOf = (scenario) => `Replay it with compare(${JSON.stringify(scenario)}, guards)`;
