import { Breakers } from '../../packages/core/src/policy/breakers.ts';
import { replayOf } from '../overload/scenarios.ts';
import {
  badReplicas,
  fullOutage,
  MAX_HEALTHY_REFUSED,
  MAX_SENT_IN_OUTAGE,
  narrowFault,
} from '../policy/breaker-targets.ts';
import { releasedBreakers } from '../support/released-breakers.ts';
import { quantile, show, verdict } from './report.ts';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 200) }, (_, index) => index + 1);

const percent = (share) => `${show(100 * share)}%`;
const total = (runs, name) => runs.reduce((sum, run) => sum + run[name], 0);

async function overSeeds(run, seeds = SEEDS) {
  const runs = [];
  for (const seed of seeds) runs.push(await run(seed));
  return runs;
}

function report(claim, runs, isMet, figures) {
  const missed = runs.filter((run, index) => !isMet(run, index));
  verdict(`${claim}: ${figures}; met in ${runs.length - missed.length} of ${runs.length}`, missed.length === 0);
  for (const { scenario, ...run } of missed.slice(0, 5))
    console.log(`    ${JSON.stringify(run)} ${replayOf(scenario)}`);
}

export async function breakersSimulated() {
  const Released = await releasedBreakers();
  const isSpared = ({ lost, healthy }) => lost <= MAX_HEALTHY_REFUSED * healthy;
  const lostIn = (runs) => `${total(runs, 'lost')} of ${total(runs, 'healthy')}`;
  console.log('\nbreakers: a fault of some items, callers or endpoints');
  const narrow = await overSeeds((seed) => narrowFault(seed, Breakers));
  const oldNarrow = await overSeeds((seed) => narrowFault(seed, Released));
  const figures = `${lostIn(narrow)} (0.2.0: ${lostIn(oldNarrow)}, met in ${oldNarrow.filter(isSpared).length})`;
  report(`healthy calls refused, at most ${percent(MAX_HEALTHY_REFUSED)}`, narrow, isSpared, figures);

  console.log('\nbreakers: a full outage');
  const runs = await overSeeds((seed) => fullOutage(seed, Breakers));
  const old = await overSeeds((seed) => fullOutage(seed, Released));
  const spread = (all, name, format) => {
    const values = all.map((run) => run[name]);
    return `median ${format(quantile(values, 0.5))}, worst ${format(Math.max(...values))}`;
  };
  const both = (name, format) => `${spread(runs, name, format)} (0.2.0: ${spread(old, name, format)})`;
  report(
    `calls sent, at most ${percent(MAX_SENT_IN_OUTAGE)}`,
    runs,
    ({ sent }) => sent <= MAX_SENT_IN_OUTAGE,
    both('sent', percent),
  );
  const isNoLater = ({ firstRefusalMs }, index) => firstRefusalMs <= old[index].firstRefusalMs;
  report(
    'first refusal, no later than in 0.2.0',
    runs,
    isNoLater,
    both('firstRefusalMs', (ms) => `${show(ms)} ms`),
  );
}

export async function replicasSimulated() {
  const seeds = SEEDS.slice(0, Number(process.env.SEEDS ?? 60));
  const isSpared = ({ lost, healthy }) => lost <= MAX_HEALTHY_REFUSED * healthy;
  const spared = (runs) =>
    report(
      `healthy calls refused, at most ${percent(MAX_HEALTHY_REFUSED)}`,
      runs,
      isSpared,
      `${total(runs, 'lost')} of ${total(runs, 'healthy')}`,
    );
  const keptIn = (runs) =>
    report(
      'no replica is left out that is as good as its peers',
      runs,
      ({ leftOut }) => leftOut === 0,
      `${total(runs, 'leftOut')} times`,
    );

  console.log('\nreplicas: some of 2, 3 or 10 fail');
  const bad = await overSeeds((seed) => badReplicas(seed, Breakers), seeds);
  spared(bad);
  keptIn(bad);
  const failures = `${total(bad, 'failures')} against ${total(bad, 'bare')}`;
  report('fewer attempts fail than when replicas take turns', bad, (run) => run.failures < run.bare, failures);

  console.log('\nreplicas: a fault of some items, callers or endpoints, on all three');
  const narrow = await overSeeds((seed) => narrowFault(seed, Breakers, 3), seeds);
  spared(narrow);
  keptIn(narrow);

  console.log('\nreplicas: a full outage of all three');
  const runs = await overSeeds((seed) => fullOutage(seed, Breakers, undefined, 3), seeds);
  const worst = `worst ${percent(Math.max(...runs.map(({ sent }) => sent)))}`;
  report(`calls sent, at most ${percent(MAX_SENT_IN_OUTAGE)}`, runs, ({ sent }) => sent <= MAX_SENT_IN_OUTAGE, worst);
  keptIn(runs);
}
