import type { Server } from 'node:http';
import { optionsCheck } from '@muruna/control/settings';
import { inTime, type Options, type Runtime, resolve, setting } from '@muruna/core';
import { drainServers, ServerConnections } from '@muruna/inbound';
import { exitOnSignals } from './exit-signals.ts';

const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'];

const SETTINGS = {
  /** How long to go on serving after readiness turns off, so that load balancers notice. Default 5,000. */
  delayMs: setting.duration(0).default(5000),
  /** How long requests in flight then have, and after them `onDrained`. Default 20,000 for both together. */
  timeoutMs: setting.duration(0).default(20_000),
  /** Each starts the shutdown, and the process exits after it. Default SIGTERM and SIGINT. */
  signals: setting
    .custom<NodeJS.Signals[]>(
      `a list of signals from ${SIGNALS.join(', ')}`,
      (given) => Array.isArray(given) && given.every((signal) => SIGNALS.includes(signal)),
    )
    .default(['SIGTERM', 'SIGINT']),
  /** Runs when requests have finished, to close the application's own pools and workers. */
  onDrained: setting.callback<() => unknown>(),
};

export interface ShutdownOptions extends Options<typeof SETTINGS> {}

/** Starts the shutdown without exiting. `unfinished` counts what had to be cut off. */
export type Shutdown = () => Promise<{ unfinished: number }>;

interface Stoppable {
  readonly runtime: Runtime;
  backgroundWork(): number;
  onClose(listener: () => void): void;
  close(): Promise<void>;
}

/** However long the requests took, `onDrained` gets this much. */
const MIN_CLEANUP_MS = 1000;

const PM2_KILL_MS = 1600;

const checkOptions = optionsCheck('gracefulShutdown', SETTINGS, {
  servers: setting.custom('the server that app.listen() returns, or a list of them', (servers) =>
    (servers as Partial<Server>[]).every((server) => typeof server?.closeAllConnections === 'function'),
  ),
});

export function gracefulShutdown(
  instance: Stoppable,
  given: Server | Server[],
  options: ShutdownOptions = {},
): Shutdown {
  const servers = [given].flat();
  checkOptions({ ...options, servers });
  const { signals } = resolve(SETTINGS, options);
  checkKillTimeout(instance.runtime, options);
  const connections = servers.map((server) => new ServerConnections(server, instance.runtime.clock));
  let stopping: ReturnType<Shutdown> | undefined;

  const shutdown: Shutdown = () => {
    stopping ??= stop(instance, connections, options);
    return stopping;
  };
  instance.onClose(exitOnSignals(signals, shutdown));
  return shutdown;
}

/** PM2 gives each process its settings as variables. */
function checkKillTimeout({ events }: Runtime, options: ShutdownOptions): void {
  const { pm_id: id, kill_timeout: own, PM2_KILL_TIMEOUT: shared } = process.env;
  const killMs = Number(own) || Number(shared) || PM2_KILL_MS;
  const { delayMs, timeoutMs } = resolve(SETTINGS, options);
  if (id === undefined || killMs >= delayMs + timeoutMs) return;
  const message = `PM2 kills this process ${killMs} ms after its signal, but a shutdown can take ${delayMs + timeoutMs} ms, so requests would be cut off. Raise PM2's kill_timeout above that.`;
  events.emit('warning', { message });
}

async function stop(
  { runtime, backgroundWork, close }: Stoppable,
  servers: ServerConnections[],
  { onDrained, ...options }: ShutdownOptions,
): ReturnType<Shutdown> {
  const { clock, events } = runtime;
  const { delayMs, timeoutMs } = resolve(SETTINGS, options);
  const endsAt = clock.now() + delayMs + timeoutMs;
  events.emit('shutdown', { phase: 'draining', unfinished: 0 });
  const unfinished = await drainServers(runtime, servers, { delayMs, timeoutMs, backgroundWork });
  if (onDrained !== undefined) await cleanUp(runtime, onDrained, Math.max(MIN_CLEANUP_MS, endsAt - clock.now()));
  events.emit('shutdown', { phase: 'stopped', unfinished });
  await close();
  return { unfinished };
}

/** Never rejects. */
async function cleanUp({ alarms, events }: Runtime, onDrained: () => unknown, limitMs: number): Promise<void> {
  try {
    await inTime(alarms, limitMs, onDrained, () => new Error('It ran out of time.'));
  } catch (error) {
    events.emit('warning', { message: 'onDrained failed.', error });
  }
}
