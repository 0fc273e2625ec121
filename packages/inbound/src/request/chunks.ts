import { isUint8Array } from 'node:util/types';

export function isChunk(chunk: unknown): chunk is string | Uint8Array {
  return typeof chunk === 'string' || isUint8Array(chunk);
}

/** Node.js throws if `end` is given anything else. */
export function canEndWith(first: unknown): boolean {
  return !first || typeof first === 'function' || isChunk(first);
}

/** What `write` and `end` make of their first two arguments. It is a copy, because a writer may reuse its buffer. */
export function bytesOf(chunk: string | Uint8Array, encoding: unknown): Buffer {
  const textEncoding = typeof encoding === 'string' ? (encoding as BufferEncoding) : 'utf8';
  return typeof chunk === 'string' ? Buffer.from(chunk, textEncoding) : Buffer.from(chunk);
}
