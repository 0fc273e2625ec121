import type { Server } from 'node:http';
import { checkSettings, field } from '@muruna/control/settings';
import type { Runtime } from '@muruna/core';
import { drainServers } from '@muruna/inbound';
import { z } from 'zod';
import { withMethods } from './parts.ts';

export interface ShutdownOptions {
  /** How long to go on serving after readiness turns off, so that load balancers notice. Default 5,000. */
  delayMs?: number;
  /** How long requests in flight then have, and after them `onDrained`. Default 20,000 for both together. */
  timeoutMs?: number;
  /** Each starts the shutdown, and the process exits after it. Default SIGTERM and SIGINT. */
  signals?: NodeJS.Signals[];
  /** Runs when requests have finished, to close the application's own pools and workers. */
  onDrained?(): unknown;
}

/** Starts the shutdown without exiting. `unfinished` counts what had to be cut off. */
export type Shutdown = () => Promise<{ unfinished: number }>;

export interface Stoppable {
  readonly runtime: Runtime;
  backgroundWork(): number;
  close(): Promise<void>;
}

/** However long the requests took, `onDrained` gets this much. */
const MIN_CLEANUP_MS = 1000;

const SCHEMA: z.ZodType = field.group({
  servers: z.array(withMethods('the server that app.listen() returns', 'closeIdleConnections', 'getConnections')),
  delayMs: field.duration(0),
  timeoutMs: field.duration(0),
  signals: z.array(field.oneOf('SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'), { error: 'a list of signals' }),
  onDrained: field.callback(),
});

export function gracefulShutdown(
  instance: Stoppable,
  given: Server | Server[],
  options: ShutdownOptions = {},
): Shutdown {
  const servers = [given].flat();
  checkSettings('gracefulShutdown()', SCHEMA, { ...options, servers });
  const { signals = ['SIGTERM', 'SIGINT'] } = options;
  let stopping: ReturnType<Shutdown> | undefined;

  // A second signal finds no listener, and ends the process at once.
  const stopListening = (): void => {
    for (const signal of signals) process.off(signal, exitAfterShutdown);
  };
  const shutdown: Shutdown = () => {
    stopping ??= stop(instance, servers, options).finally(stopListening);
    return stopping;
  };
  function exitAfterShutdown(): void {
    stopListening();
    void shutdown().then(({ unfinished }) => process.exit(unfinished === 0 ? 0 : 1));
  }
  for (const signal of signals) process.on(signal, exitAfterShutdown);
  return shutdown;
}

async function stop(instance: Stoppable, servers: Server[], options: ShutdownOptions): ReturnType<Shutdown> {
  const { clock, alarms, events } = instance.runtime;
  const { delayMs = 5000, timeoutMs = 20_000, onDrained } = options;
  const endsAt = clock.now() + delayMs + timeoutMs;
  events.emit('shutdown', { phase: 'draining', unfinished: 0 });
  const unfinished = await drainServers(servers, {
    clock,
    alarms,
    delayMs,
    timeoutMs,
    backgroundWork: instance.backgroundWork,
  });

  await new Promise<void>((resolve, reject) => {
    const limit = alarms.after(Math.max(MIN_CLEANUP_MS, endsAt - clock.now()), () =>
      reject(new Error('It ran out of time.')),
    );
    Promise.resolve()
      .then(onDrained)
      .then(() => resolve(), reject)
      .finally(() => alarms.clear(limit));
  }).catch((error: unknown) => events.emit('warning', { message: 'onDrained failed.', error }));

  events.emit('shutdown', { phase: 'stopped', unfinished });
  await instance.close();
  return { unfinished };
}
