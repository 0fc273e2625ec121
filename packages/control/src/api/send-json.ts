import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Response } from 'express';

const CHUNK_LENGTH = 256 * 1024;

/** Gives the event loop a turn after each chunk, because a large fleet's status is many megabytes. */
async function* chunksOf(body: object): AsyncGenerator<string> {
  let chunk = '{';
  for (const [index, [name, value]] of Object.entries(body).entries()) {
    chunk += `${index === 0 ? '' : ','}${JSON.stringify(name)}:`;
    if (!Array.isArray(value)) {
      chunk += JSON.stringify(value ?? null);
      continue;
    }
    chunk += '[';
    for (const [position, item] of value.entries()) {
      chunk += `${position === 0 ? '' : ','}${JSON.stringify(item)}`;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = '';
      await nextTurn();
    }
    chunk += ']';
  }
  yield `${chunk}}`;
}

/** A caller that hangs up is no error. */
export function sendJson(res: Response, body: object): Promise<void> {
  return pipeline(chunksOf(body), res.type('json')).catch(() => undefined);
}
