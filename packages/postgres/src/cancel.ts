import type { EventEmitter } from 'node:events';
import type { Duplex } from 'node:stream';
import { systemClock } from '@muruna/core';
import type { Pool, PoolClient } from './pg-types.ts';

const CANCEL_WAIT_MS = 1000;

/** pg's class for the wire protocol. It knows the pool's TLS settings and custom streams. */
interface Wire extends EventEmitter {
  readonly stream: Duplex;
  connect(portOrPath: number | string, host?: string): void;
  requestSsl(): void;
  cancel(processId: number, secretKey: number): void;
}

interface Internals {
  readonly connection: Wire;
  readonly processID: number;
  readonly secretKey: number;
  readonly sslNegotiation?: string;
}

/**
 * Asks the server to stop what `client` is running, with the protocol's cancel request, which needs no place in the
 * pool or on the server. Then cuts the connection. In that order, because PgBouncer passes a cancel on only while its
 * client is connected.
 */
export async function cancelAndDisconnect(pool: Pool, client: PoolClient): Promise<void> {
  const { host, port, ssl } = client;
  const { connection, processID, secretKey, sslNegotiation } = client as unknown as Internals;
  const WireOfPg = connection.constructor as new (options: object) => Wire;
  const wire = new WireOfPg({ stream: pool.options.stream, ssl, sslNegotiation });
  await new Promise<void>((resolve) => {
    const timer = systemClock.setTimer(resolve, CANCEL_WAIT_MS);
    const done = (): void => {
      timer.cancel();
      resolve();
    };
    wire.on('error', done).on('end', done);
    wire.on(ssl ? 'sslconnect' : 'connect', () => wire.cancel(processID, secretKey));
    if (ssl && sslNegotiation !== 'direct') wire.on('connect', () => wire.requestSsl());
    if (host.startsWith('/')) wire.connect(`${host}/.s.PGSQL.${port}`);
    else wire.connect(port, host);
  });
  wire.stream.destroy();
  disconnect(client);
}

/** Cuts the connection without waiting for the server. */
export function disconnect(client: PoolClient): void {
  const { connection } = client as unknown as Internals;
  connection.stream.destroy();
  // To close, a cursor or a row stream waits for this event, which can no longer come. The first listener is pg's own.
  for (const onClosed of connection.listeners('readyForQuery').slice(1)) queueMicrotask(() => onClosed());
  connection.on('newListener', (event, onClosed) => event === 'readyForQuery' && queueMicrotask(onClosed));
}
