import { randomUUID } from 'node:crypto';
import { get } from 'node:http';
import { json } from 'node:stream/consumers';
import axios from 'axios';
import { createResilience } from 'muruna';
import { cpuPerOperation } from './contenders/contend.mjs';
import { quantile, show, verdict } from './report.ts';

const WARM_UP_ROUNDS = 3;
const ROUNDS = 21;

const LIBRARIES = {
  fetch: { count: 1000, call: async (url) => (await fetch(url)).json() },
  axios: { count: 600, call: (url) => axios.get(url, { proxy: false }) },
  'node:http': { count: 2000, call: (url) => new Promise((resolve) => get(url, (res) => resolve(json(res)))) },
};

/** A new instance each time, because the observer stays subscribed until the last one that watches has closed. */
async function cpuOf({ count, call }, url, watchCalls) {
  const resilience = createResilience({ service: 'bench', controlToken: randomUUID(), watchCalls });
  const round = (calls) =>
    resilience.run(
      {},
      cpuPerOperation(calls, 16, () => call(url)),
    );
  await round(count / 10);
  const ns = await round(count);
  await resilience.close();
  return ns / 1000;
}

/** Both sides run in one process, since two processes differ by more than the target. */
export async function watching(url) {
  console.log('\nCPU for a GET in a job, watched and not, 16 callers');
  for (const [name, library] of Object.entries(LIBRARIES)) {
    const rounds = [];
    for (let index = -WARM_UP_ROUNDS; index < ROUNDS; index++) {
      const us = {};
      for (const isOn of index % 2 === 0 ? [true, false] : [false, true]) us[isOn] = await cpuOf(library, url, isOn);
      if (index >= 0) rounds.push({ plain: us.false, ratio: us.true / us.false });
    }
    const at = (field, share) =>
      quantile(
        rounds.map((round) => round[field]),
        share,
      );
    const [low, ratio, high] = [0.25, 0.5, 0.75].map((share) => at('ratio', share));
    const claim = `${name}: ${show(ratio)}× (${show(low)} to ${show(high)}) of ${show(at('plain', 0.5))} µs`;
    verdict(`${claim}; target at most 1.05×`, ratio <= 1.05);
  }
}
