import { replayOf } from '../../overload/scenarios.ts';
import { simulate } from '../../overload/simulation.ts';
import { isMet, slowingMs, TARGETS } from '../../overload/targets.ts';
import { latencyScenario, MAX_REFUSED, unsaturated } from '../../overload/unsaturated.ts';
import { seededRandom } from '../../support/random.ts';
import { quantile, show, verdict } from '../report.ts';
import { arrivals } from './load.ts';
import { withService } from './overload.ts';

const SEEDS = Number(process.env.SEEDS ?? 50);
const CHOSEN = Object.entries(TARGETS).filter(([title]) => title.includes(process.env.CASE ?? ''));

function report(title, { figures }, runs) {
  console.log(`\nshed(): ${title}`);
  for (const [index, figure] of figures.entries()) {
    const values = runs.map((run) => run[index]);
    const [worst, bound] =
      figure.atLeast === undefined
        ? [Math.max(...values), `at most ${figure.atMost}`]
        : [Math.min(...values), `at least ${figure.atLeast}`];
    const met = values.filter((value) => isMet(figure, value)).length;
    const spread =
      runs.length > 1 ? ` at worst, median ${show(quantile(values, 0.5))}, met in ${met} of ${runs.length}` : '';
    verdict(`${figure.name} ${bound}: ${show(worst)}${spread}`, met === runs.length);
  }
}

export async function shedSimulated() {
  for (const [title, target] of CHOSEN) {
    const runs = [];
    for (let seed = 1; seed <= SEEDS; seed++) runs.push(await simulate(target, seed));
    report(title, target, runs);
  }
}

export async function shedUnsaturated() {
  const runs = [];
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 200); seed++)
    runs.push(await unsaturated(latencyScenario(seed)));
  const total = (name) => runs.reduce((sum, run) => sum + run[name], 0);
  const missed = runs.filter(({ refused, requests }) => refused >= MAX_REFUSED * requests);
  console.log('\nshed(): a dependency with no limit of capacity changes its latency');
  const figures = `${total('refused')} of ${total('requests')}; met in ${runs.length - missed.length} of ${runs.length}`;
  verdict(`requests refused, under ${100 * MAX_REFUSED}%: ${figures}`, missed.length === 0);
  for (const name of ['p99WaitMs', 'longestWaitMs']) {
    const values = runs.map((run) => run[name]);
    console.log(`    ${name}: median ${show(quantile(values, 0.5))}, worst ${show(Math.max(...values))}`);
  }
  for (const { scenario, refused } of missed.slice(0, 5)) console.log(`    ${refused} refused. ${replayOf(scenario)}`);
}

async function send(callers, { phases }) {
  const results = [];
  let [phaseAt, sent] = [0, 0];
  const startedAt = performance.now();
  const get = ({ route, client, priority }) => {
    sent++;
    const id = route === '/slowing' ? slowingMs(performance.now() - startedAt) : sent;
    const address = { quiet: '10.1.0.1', loud: '10.1.0.2' }[client] ?? `10.0.${(sent >> 8) & 255}.${sent & 255}`;
    return callers.get(`${route}/${id}`, { priority, address });
  };
  for (const { ms, flows } of phases) {
    const from = phaseAt;
    const sendFlow = async (flow, index) => {
      const replies = await arrivals(flow.perSecond, ms, seededRandom(from + index + 1), () => get(flow));
      for (const reply of replies) results.push(reply.then((result) => ({ ...result, flow, at: from + result.atMs })));
    };
    await Promise.all(flows.map(sendFlow));
    phaseAt += ms;
  }
  return Promise.all(results);
}

export async function shedOnSockets() {
  for (const [title, target] of CHOSEN) {
    const results = await withService('muruna', { isKeptAlive: true, connections: 2500 }, (callers) =>
      send(callers, target),
    );
    report(title, target, [target.figures.map((figure) => figure.of(results))]);
  }
}
