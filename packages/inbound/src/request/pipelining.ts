import type { ServerResponse } from 'node:http';
import { Socket } from 'node:net';

const queuedBySocket = new WeakMap<Socket, Set<ServerResponse>>();

/**
 * A pipelined request's response has no socket until those before it are done, and Node.js never tells it that the
 * connection closed. This does, or a caller could have work done that no log line or metric shows.
 */
export function closeWithSocket(res: ServerResponse, socket: Socket): void {
  if (socket.closed) {
    process.nextTick(() => res.emit('close'));
    return;
  }
  const queued = queuedBySocket.get(socket) ?? watch(socket);
  queued.add(res);
  res.once('socket', () => queued.delete(res));
}

function watch(socket: Socket): Set<ServerResponse> {
  const queued = new Set<ServerResponse>();
  queuedBySocket.set(socket, queued);
  socket.once('close', () => {
    for (const res of queued) if (!res.closed) res.emit('close');
  });
  return queued;
}

export function isQueued(res: ServerResponse): boolean {
  return res.socket === null && res.req?.socket instanceof Socket;
}
