import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createResilience } from 'muruna';

for (const [index, cleanUpMs] of JSON.parse(process.env.CLEAN_UPS_MS).entries()) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const onDrained = () => sleep(cleanUpMs).then(() => console.log(`cleaned up ${index}`));
  createResilience({ service: `shop${index}` }).gracefulShutdown(server, { delayMs: 0, onDrained });
}

// Clean-up libraries do this: a listener that finds itself alone takes the signal to be fatal.
if (process.env.LAST_LISTENER_KILLS) {
  process.on('SIGTERM', () => process.listenerCount('SIGTERM') === 1 && process.kill(process.pid, 'SIGKILL'));
}
console.log('ready {}');
