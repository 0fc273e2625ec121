import { Argument, Command } from 'commander';
import { Narrator } from '../../demo/src/rig/narrator.ts';
import { DRILLS } from './drills.ts';
import { startRig } from './rig.ts';
import { runDrill } from './run-drill.ts';
import { SPEED } from './speed.ts';

const list = Object.entries(DRILLS).map(([name, { story }]) => `  ${name.padEnd(19)}${story}`);
const command = new Command('drill')
  .description("Breaks a service, waits for the alert, and follows that alert's runbook.")
  .addArgument(new Argument('<name>', 'a drill').choices(Object.keys(DRILLS)))
  .option('--manual', "leave the runbook's commands to you")
  .addHelpText('after', `\nDrills:\n${list.join('\n')}`)
  .showHelpAfterError()
  .parse(process.argv.filter((argument) => argument !== '--'));

// Redis and Prometheus are ended on exit.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));

const [name] = command.args;
const narrator = new Narrator();
try {
  console.log(`Starting the services, Redis and Prometheus. The rules run ${SPEED} times faster than in production.`);
  const rig = await startRig({ [name]: DRILLS[name] });
  await runDrill(DRILLS[name], await rig.forDrill(name), narrator, { isManual: command.opts().manual });
  await rig.close();
} catch (error) {
  console.error(`\nThe drill stopped. ${error.message}`);
  process.exit(1);
}
console.log(narrator.surprises.length === 0 ? '\nThe runbook worked.' : '\nThe runbook did not do all that it should.');
process.exitCode = narrator.surprises.length === 0 ? 0 : 1;
