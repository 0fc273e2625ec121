import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';

export interface Listening {
  readonly url: string;
  readonly port: number;
  close(): Promise<void>;
}

/** How this machine reaches a server that is bound to the address. */
function urlHost(address: string): string {
  if (address === '0.0.0.0' || address === '::') return '127.0.0.1';
  return isIPv6(address) ? `[${address}]` : address;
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
  const { address, port: bound } = server.address() as AddressInfo;
  return {
    url: `http://${urlHost(address)}:${bound}`,
    port: bound,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
