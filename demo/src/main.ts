import { Command } from 'commander';
import { invitation } from './invitation.ts';
import { Narrator } from './rig/narrator.ts';
import { findPostgres, NO_POSTGRES } from './rig/postgres-server.ts';
import { startShop } from './rig/shop.ts';
import { order, quote, search, stockLevels, Traffic } from './rig/traffic.ts';
import { healthy, noisyClient, spike } from './scenes/callers.ts';
import { badReplica, lostReply, shippingOutage } from './scenes/dependencies.ts';
import { killedPayment } from './scenes/killed-payment.ts';
import { redisOutage, switchOff } from './scenes/operations.ts';
import { shopper } from './scenes/stage.ts';

const STORY = [healthy, noisyClient, shippingOutage, badReplica, lostReply, spike, switchOff, redisOutage];

const { once, redis, postgres, logs, host } = new Command('demo')
  .description('Starts a small shop, and shows it getting through a bad day.')
  .option('--once', 'exit after the story, non-zero if it did not go as told')
  .option('--redis', 'run two checkout instances on a Redis that the demo starts')
  .option('--postgres', 'also kill a process in mid-payment, on a PostgreSQL that the demo starts')
  .option('--logs', "print the services' log lines")
  .option('--host <address>', 'listen here, as for other containers to reach the shop', '127.0.0.1')
  .addHelpText('after', '\nThe control token is MURUNA_TOKEN, or else a random one.')
  .parse(process.argv.filter((argument) => argument !== '--'))
  .opts<{ once?: true; redis?: true; postgres?: true; logs?: true; host: string }>();
const ownToken = process.env.MURUNA_TOKEN?.trim() || undefined;

// Every other process that the demo starts ends when this one exits.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(once ? 130 : 0));

// Node.js reads an empty host as every address.
if (host === '') {
  console.error('Give --host an address, such as 0.0.0.0.');
  process.exit(1);
}
if (postgres && findPostgres() === undefined) {
  console.error(NO_POSTGRES);
  process.exit(1);
}
const shop = await startShop({ redis, logs, host, token: ownToken, usualPorts: !once }).catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
// A token of the user's own may guard other things, so it is never printed.
const shownToken = ownToken === undefined ? shop.token : '$MURUNA_TOKEN';
const stage = { shop, traffic: new Traffic(shop), narrator: new Narrator() };
console.log(`Muruna's demo shop. Follow along at ${shop.checkouts[0].opsUrl}/console with the token ${shownToken}`);

for (const scene of STORY) await scene(stage);
if (postgres) await killedPayment(stage);

const { length: surprises } = stage.narrator.surprises;
console.log(surprises === 0 ? '\nEverything went as told.' : `\n${surprises} of the checks above failed.`);
if (once) {
  await stage.traffic.close();
  await shop.close();
  process.exitCode = surprises === 0 ? 0 : 1;
} else {
  const visits = [search, search, quote, stockLevels, order];
  stage.traffic.start(5, (index) => (visits[index % visits.length] ?? search)(shopper(index)));
  console.log(invitation(shop, shownToken));
}
