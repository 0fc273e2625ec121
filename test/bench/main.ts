// pnpm bench [NAME...]. Run it on a machine that is doing nothing else. PROFILE=1 leaves a CPU profile of each contender.
import { arch, cpus } from 'node:os';
import { stopAll } from '../support/processes.ts';
import { breakersSimulated, replicasSimulated } from './breakers.ts';
import { COSTS } from './costs.ts';
import { hedging } from './hedging.ts';
import { ORIGIN_BENCHMARKS } from './origins.ts';
import { overload } from './overload/overload.ts';
import { shedOnSockets, shedSimulated, shedUnsaturated } from './overload/shed-targets.ts';
import { shedTenfold } from './overload/tenfold.ts';
import { pool } from './pool.ts';
import { replicas } from './replicas.ts';
import { scale } from './scale.ts';

const BENCHMARKS = {
  ...COSTS,
  scale,
  hedging,
  ...ORIGIN_BENCHMARKS,
  pool,
  replicas,
  overload,
  'breakers-simulated': breakersSimulated,
  'replicas-simulated': replicasSimulated,
  'shed-simulated': shedSimulated,
  'shed-sockets': shedOnSockets,
  'shed-unsaturated': shedUnsaturated,
  'shed-tenfold': shedTenfold,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark called ${unknown}. Use any of: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

process.on('SIGINT', () => process.exit(130));
console.log(`Node.js ${process.version}, ${cpus().length} ${arch()} cores`);
for (const name of names) {
  await BENCHMARKS[name]();
  await stopAll();
}
