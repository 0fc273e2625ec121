import type { Server } from 'node:http';
import { optionsCheck } from '@muruna/control/settings';
import { inTime, type Options, type Runtime, resolve, setting } from '@muruna/core';
import { drainServers, ServerConnections } from '@muruna/inbound';
import { exitOnSignals } from './exit-signals.ts';

const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'];

const SETTINGS = {
  /** How long to go on serving after readiness turns off, so that load balancers notice. Default 5,000. */
  delayMs: setting.duration(0).default(5000),
  /** How long requests, jobs and `onDrained` then have to finish, all together. Default 20,000. */
  timeoutMs: setting.duration(0).default(20_000),
  /** Each starts the shutdown, and the process exits after it. Default SIGTERM and SIGINT. */
  signals: setting
    .custom<NodeJS.Signals[]>(
      `a list of signals from ${SIGNALS.join(', ')}`,
      (given) => Array.isArray(given) && given.every((signal) => SIGNALS.includes(signal)),
    )
    .default(['SIGTERM', 'SIGINT']),
  /** Runs when requests and jobs have finished, to close the application's own pools and workers. */
  onDrained: setting.callback<() => unknown>(),
};

export interface ShutdownOptions extends Options<typeof SETTINGS> {}

/** Starts the shutdown without exiting. `unfinished` counts what had to be cut off. */
export type Shutdown = () => Promise<{ unfinished: number }>;

interface Stoppable {
  readonly runtime: Runtime;
  readonly opsRouters: readonly unknown[];
  /** The jobs that `run()` has started, until they end. */
  readonly jobs: ReadonlySet<Promise<unknown>>;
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
  const { signals, delayMs } = resolve(SETTINGS, options);
  checkKillTimeout(instance.runtime, options);
  const connections = servers.map((server) => new ServerConnections(server, instance.runtime.clock));
  let stopping: ReturnType<Shutdown> | undefined;

  const shutdown: Shutdown = () => {
    stopping ??= stop(instance, connections, options);
    return stopping;
  };
  const warn = (did: string): void =>
    instance.runtime.events.emit('warning', {
      message: `Another signal handler ${did} before gracefulShutdown had finished, so requests may have been lost. Remove that handler, and move its clean-up to gracefulShutdown's onDrained.`,
    });
  const onSignal: Shutdown = () => {
    if (stopping === undefined && delayMs > 0 && servers.some(({ listening }) => !listening)) warn('closed the server');
    return shutdown();
  };
  instance.onClose(exitOnSignals(signals, onSignal, () => warn('ended the process')));
  return shutdown;
}

/** How long after its signal PM2 kills this process. PM2 gives each process its settings as variables. */
function killTimeoutMs(): number {
  const { pm_id: id, kill_timeout: own, PM2_KILL_TIMEOUT: shared } = process.env;
  return id === undefined ? Infinity : Number(own) || Number(shared) || PM2_KILL_MS;
}

function checkKillTimeout({ events }: Runtime, options: ShutdownOptions): void {
  const killMs = killTimeoutMs();
  const { delayMs, timeoutMs } = resolve(SETTINGS, options);
  if (killMs >= delayMs + timeoutMs) return;
  const message = `PM2 kills this process ${killMs} ms after its signal, but a shutdown can take ${delayMs + timeoutMs} ms, so requests would be cut off. Raise PM2's kill_timeout above that.`;
  events.emit('warning', { message });
}

async function stop(
  { runtime, opsRouters, jobs, backgroundWork, close }: Stoppable,
  servers: ServerConnections[],
  { onDrained, ...options }: ShutdownOptions,
): ReturnType<Shutdown> {
  const { clock, events } = runtime;
  const { delayMs: usualDelayMs, timeoutMs } = resolve(SETTINGS, options);
  // A process that is killed during the delay would still be accepting requests.
  const delayMs = options.delayMs ?? (usualDelayMs < killTimeoutMs() ? usualDelayMs : 0);
  const endsAt = clock.now() + delayMs + timeoutMs;
  // Health checks and metrics must be served until the end.
  const opsServers = servers.filter((server) => server.servesOnly(opsRouters));
  const others = servers.filter((server) => !opsServers.includes(server));

  events.emit('shutdown', { phase: 'draining', unfinished: 0 });
  const cutOff = await drainServers(runtime, others, { delayMs, timeoutMs, backgroundWork });
  // Not until there are no jobs, because a worker takes new ones until `onDrained` stops it.
  await waitForJobs(runtime, jobs, endsAt);
  const cleanupEndsAt = Math.max(endsAt, clock.now() + MIN_CLEANUP_MS);
  if (onDrained !== undefined) await cleanUp(runtime, onDrained, cleanupEndsAt - clock.now());
  await waitForJobs(runtime, jobs, cleanupEndsAt);

  // Not the sum, because a job may be part of a request, or be waiting for a call.
  const unfinished = Math.max(cutOff, jobs.size);
  events.emit('shutdown', { phase: 'stopped', unfinished });
  for (const server of opsServers) server.stopAccepting();
  for (const server of opsServers) server.closeAll();
  await close();
  return { unfinished };
}

/** Waits for the jobs that are running at this moment. Never rejects. */
async function waitForJobs({ alarms, clock }: Runtime, jobs: Stoppable['jobs'], endsAt: number): Promise<void> {
  const limitMs = endsAt - clock.now();
  if (jobs.size === 0 || limitMs <= 0) return;
  await inTime(alarms, limitMs, () => Promise.allSettled(jobs), outOfTime).catch(() => undefined);
}

/** Never rejects. */
async function cleanUp({ alarms, events }: Runtime, onDrained: () => unknown, limitMs: number): Promise<void> {
  try {
    await inTime(alarms, limitMs, onDrained, outOfTime);
  } catch (error) {
    events.emit('warning', { message: 'onDrained failed.', error });
  }
}

function outOfTime(): Error {
  return new Error("It ran out of time. Raise gracefulShutdown's timeoutMs if it needs longer.");
}
