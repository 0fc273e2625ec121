import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { start } from '../support/processes.ts';
import { progress, quantile, show, verdict } from './report.ts';

const WARM_UP_ROUNDS = 2;

async function startContender(file, name, args) {
  const path = fileURLToPath(new URL(`contenders/${file}`, import.meta.url));
  // Log lines go to /dev/null, so that no reader's speed is measured.
  const options = { stdio: ['ignore', 'ignore', 'pipe', 'ipc'], env: { NODE_ENV: 'production' } };
  const profile = process.env.PROFILE ? ['--cpu-prof', `--cpu-prof-name=${name}.cpuprofile`] : [];
  const program = start(process.execPath, ['--expose-gc', ...profile, path, name, ...args], options);
  const reply = async () => {
    const message = await Promise.race([once(program.child, 'message'), program.exited]);
    if (!Array.isArray(message)) throw new Error(`${name} failed:\n${program.output}`);
    return message[0].figure;
  };
  const ask = (message = 'round') => program.child.send(message) && reply();
  const stop = () => Promise.all([once(program.child, 'exit'), program.child.disconnect()]);
  return { name, ready: await reply(), ask, stop, figures: [] };
}

/**
 * Runs each contender in a process of its own, in rounds whose order alternates. A target compares two contenders by
 * the median of their ratios within a round, which cancels most of the machine's drift.
 */
export async function race({ title, file, names, args = [], unit, scale = 1, rounds = 9, round, targets }) {
  console.log(`\n${title}`);
  const contenders = await Promise.all(names.map((name) => startContender(file, name, args)));
  for (let index = -WARM_UP_ROUNDS; index < rounds; index++) {
    for (const contender of index % 2 === 0 ? contenders : contenders.toReversed()) {
      progress(`  ${index < 0 ? 'warming up' : `round ${index + 1} of ${rounds}`}: ${contender.name}`);
      const figure = await (round ? round(contender) : contender.ask());
      if (index >= 0) contender.figures.push(figure * scale);
    }
  }
  progress('');
  await Promise.all(contenders.map(({ stop }) => stop()));

  const spread = (values) => `${show(quantile(values, 0.25))} to ${show(quantile(values, 0.75))}`;
  for (const { name, figures } of contenders) {
    console.log(
      `  ${name.padEnd(32)} ${show(quantile(figures, 0.5)).padStart(8)} ${unit}  (middle half ${spread(figures)})`,
    );
  }
  for (const [ours, theirs, { atMost, atLeast } = {}] of targets) {
    const [mine, other] = [ours, theirs].map((name) => contenders.find((contender) => contender.name === name).figures);
    const ratios = mine.map((figure, index) => figure / other[index]);
    const ratio = quantile(ratios, 0.5);
    const claim = `${ours} is ${show(ratio)}× ${theirs} (${spread(ratios)})`;
    if (atMost !== undefined) verdict(`${claim}; target at most ${atMost}×`, ratio <= atMost);
    else if (atLeast !== undefined) verdict(`${claim}; target at least ${atLeast}×`, ratio >= atLeast);
    else console.log(`         ${claim}`);
  }
}
