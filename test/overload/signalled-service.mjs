import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createResilience } from 'muruna';

const OWN_HANDLERS = {
  closes: (server) => server.close(),
  exits: () => process.exit(0),
  waits: (_server, shutdown) => shutdown().then(() => process.exit(0)),
  logs: () => console.log('bye'),
};

for (const [index, cleanUpMs] of JSON.parse(process.env.CLEAN_UPS_MS).entries()) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const onDrained = () => sleep(cleanUpMs).then(() => console.log(`cleaned up ${index}`));
  const { OWN_HANDLER } = process.env;
  if (OWN_HANDLER) process.on('SIGTERM', () => OWN_HANDLERS[OWN_HANDLER](server, shutdown));
  const options = { delayMs: OWN_HANDLER ? 100 : 0, onDrained };
  const shutdown = createResilience({ service: `shop${index}` }).gracefulShutdown(server, options);
}

// Clean-up libraries do this: a listener that finds itself alone takes the signal to be fatal.
if (process.env.LAST_LISTENER_KILLS) {
  process.on('SIGTERM', () => process.listenerCount('SIGTERM') === 1 && process.kill(process.pid, 'SIGKILL'));
}
console.log('ready {}');
