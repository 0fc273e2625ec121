import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import type { Alarms, Clock } from '@muruna/core';

const POLL_MS = 25;

export interface Drain {
  readonly clock: Clock;
  readonly alarms: Alarms;
  /** How long to go on accepting, while load balancers notice that the instance is not ready. */
  readonly delayMs: number;
  /** How long requests then have to finish. */
  readonly timeoutMs: number;
  /** Work that may have outlived its connection. */
  backgroundWork(): number;
}

/** A client that is told to close its connection cannot be about to reuse it at the moment that we do. */
function askToClose(_req: IncomingMessage, res: ServerResponse): void {
  res.setHeader('Connection', 'close');
}

/** Stops the servers without cutting a request short. Resolves with how much was unfinished when time ran out. */
export async function drainServers(servers: readonly Server[], drain: Drain): Promise<number> {
  const { clock, alarms, delayMs, timeoutMs } = drain;
  const sleep = (ms: number): Promise<void> => new Promise((resolve) => void alarms.after(ms, resolve));
  const unfinished = async (): Promise<number> => {
    for (const server of servers) server.closeIdleConnections();
    const counts = await Promise.all(
      servers.map((server) =>
        promisify(server.getConnections)
          .call(server)
          .catch(() => 0),
      ),
    );
    return Math.max(
      drain.backgroundWork(),
      counts.reduce((sum, count) => sum + count, 0),
    );
  };

  for (const server of servers) server.prependListener('request', askToClose);
  await sleep(delayMs);
  for (const server of servers) server.close();
  const endsAt = clock.now() + timeoutMs;
  let left = await unfinished();
  for (; left > 0 && clock.now() < endsAt; left = await unfinished())
    await sleep(Math.min(POLL_MS, endsAt - clock.now()));
  for (const server of servers) server.closeAllConnections();
  return left;
}
