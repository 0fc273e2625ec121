import { rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import { systemClock } from '@muruna/core';

/** Answers one question on each connection. Unlike JSON, V8's format keeps a gauge that is NaN or infinite. */
export function answerAt<Question>(path: string, answer: (question: Question) => Promise<unknown>): Server {
  rmSync(path, { force: true });
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    socket.on('error', () => undefined);
    buffer(socket.iterator({ destroyOnReturn: false }))
      .then(async (question) => socket.end(serialize(await answer(deserialize(question)))))
      .catch(() => socket.destroy());
  });
  // Without `exclusive`, the primary would listen in this worker's place.
  return server.listen({ path, exclusive: true }).unref();
}

/** Undefined if nobody listens there. Rejects if somebody does, and gives no answer in time. */
export async function askAt<Answer>(path: string, question: unknown, timeoutMs: number): Promise<Answer | undefined> {
  const socket = connect(path).end(serialize(question));
  const timer = systemClock.setTimer(() => socket.destroy(new Error('No answer in time.')), timeoutMs);
  try {
    return deserialize(await buffer(socket));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ECONNREFUSED' || code === 'ENOENT') return undefined;
    throw error;
  } finally {
    timer.cancel();
  }
}
