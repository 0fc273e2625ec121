import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listening {
  readonly url: string;
  readonly port: number;
  close(): Promise<void>;
}

/** Listens on `port`, or on any free one when that is taken or 0. */
export async function listen(
  handler: RequestListener,
  port: number = 0,
  host: string = '127.0.0.1',
): Promise<Listening> {
  const server = createServer(handler).listen(port, host);
  try {
    await once(server, 'listening');
  } catch (error) {
    if (port === 0) throw error;
    return listen(handler, 0, host);
  }
  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://127.0.0.1:${bound}`,
    port: bound,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
