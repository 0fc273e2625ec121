import type { ServerResponse } from 'node:http';
import { Socket } from 'node:net';

const queuedBySocket = new WeakMap<Socket, ServerResponse[]>();

/**
 * A pipelined request's response has no socket until those before it are done, and Node.js may never tell it that the
 * connection closed. This does, or a caller could have work done that no log line or metric shows. Returns the function
 * that forgets the response.
 */
export function closeWithSocket(res: ServerResponse, socket: Socket): () => void {
  if (socket.closed) process.nextTick(() => res.emit('close'));
  const queued = queuedBySocket.get(socket) ?? watch(socket);
  queued.push(res);
  return () => void queued.splice(queued.indexOf(res), 1);
}

function watch(socket: Socket): ServerResponse[] {
  const queued: ServerResponse[] = [];
  queuedBySocket.set(socket, queued);
  socket.once('close', () => {
    for (const res of queued.filter(isQueued)) if (!res.closed) res.emit('close');
  });
  return queued;
}

export function isQueued(res: ServerResponse): boolean {
  return res.socket === null && res.req?.socket instanceof Socket;
}
