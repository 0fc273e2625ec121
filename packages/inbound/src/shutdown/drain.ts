import { type Runtime, sleep } from '@muruna/core';
import type { ServerConnections } from './server-connections.ts';

/** In real time, even under a manual clock, because sockets close in real time. */
const POLL_MS = 25;

interface Drain {
  /** How long to go on accepting, while load balancers notice that the instance is not ready. */
  readonly delayMs: number;
  /** How long requests then have to finish. */
  readonly timeoutMs: number;
  /** Work that may have outlived its connection. */
  backgroundWork(): number;
}

/** Stops the servers without cutting a request short. Resolves with how much was unfinished when time ran out. */
export async function drainServers(
  { clock, alarms }: Runtime,
  servers: readonly ServerConnections[],
  { delayMs, timeoutMs, backgroundWork }: Drain,
): Promise<number> {
  async function closeWhatIsDone(): Promise<{ unfinished: number; isOver: boolean }> {
    for (const server of servers) server.closeIdle();
    const counts = await Promise.all(servers.map((server) => server.count()));
    const total = (what: 'requests' | 'lasting' | 'busy'): number => counts.reduce((sum, one) => sum + one[what], 0);
    // Not the sum, because most of that work belongs to one of those requests.
    const work = Math.max(total('requests'), backgroundWork());
    // Until then, a request may still have something to send on a WebSocket or an event stream.
    if (work === 0) for (const server of servers) server.closeLasting();
    return { unfinished: work + total('busy'), isOver: work + total('lasting') === 0 };
  }

  const endsAt = clock.now() + delayMs + timeoutMs;
  for (const server of servers) server.endKeepAlive();
  if (delayMs > 0) await new Promise<void>((resolve) => alarms.after(delayMs, resolve));
  for (const server of servers) server.stopAccepting();

  let left = await closeWhatIsDone();
  while (!left.isOver && clock.now() < endsAt) {
    await sleep(POLL_MS);
    left = await closeWhatIsDone();
  }
  for (const server of servers) server.closeAll();
  return left.unfinished;
}
