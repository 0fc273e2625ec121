import type { IncomingMessage } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Reserve } from './unread-bodies.ts';

export type PeekRefusal = 'largeBody' | 'cutBody' | 'manyBodies';

/** A stream is also destroyed once it has ended. */
export function isCutOff(req: IncomingMessage): boolean {
  return req.destroyed && !req.readableEnded;
}

/** Reads a whole body and puts it back, so that a parser further in finds it unread. */
export async function peekBody(
  req: IncomingMessage,
  maxBytes: number,
  reserve: Reserve,
): Promise<Buffer | PeekRefusal> {
  const chunks: Buffer[] = [];
  let size = 0;
  let refusal: PeekRefusal | undefined;
  for (;;) {
    if (isCutOff(req)) return 'cutBody';
    while (req.readableLength > 0 && refusal === undefined) {
      const chunk: Buffer = req.read();
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) refusal = 'largeBody';
      else if (!reserve(chunk.length)) refusal = 'manyBodies';
    }
    if (refusal !== undefined || req.complete) break;
    await moreOf(req);
  }
  const body = refusal ?? Buffer.concat(chunks);
  // In the same tick as the last read, or the stream would end.
  if (refusal === undefined) req.unshift(body);
  // A stream lets others make it flow only a tick after its last `readable` listener has gone.
  await nextTurn();
  if (refusal !== undefined) req.resume();
  return body;
}

function moreOf(req: IncomingMessage): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      req.off('readable', done).off('close', done);
      resolve();
    };
    req.on('readable', done).on('close', done);
  });
}
