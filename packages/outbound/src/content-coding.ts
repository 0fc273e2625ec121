import type { IncomingHttpHeaders } from 'node:http';
import { pipeline, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import { CallError } from '@muruna/core';
import { InvalidReplyError, ReplyTooLargeError } from './reply-body.ts';

type MakeDecoder = (firstByte: number) => Transform;

/** As in `fetch`, a compressed body may lack its ending. HTTP's own framing shows whether a reply was cut short. */
const ZLIB_OPTIONS = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
const BROTLI_OPTIONS = { finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH };

/** The low bits of zlib's first byte. Some servers send `deflate` without that wrapper. */
const ZLIB_METHOD = 8;

const DECODERS = new Map<string, MakeDecoder>([
  ['gzip', () => zlib.createUnzip(ZLIB_OPTIONS)],
  ['x-gzip', () => zlib.createUnzip(ZLIB_OPTIONS)],
  ['deflate', (first) => ((first & 0x0f) === ZLIB_METHOD ? zlib.createInflate : zlib.createInflateRaw)(ZLIB_OPTIONS)],
  ['br', () => zlib.createBrotliDecompress(BROTLI_OPTIONS)],
]);
const { createZstdDecompress } = zlib as { createZstdDecompress?: () => Transform };
if (createZstdDecompress !== undefined) DECODERS.set('zstd', () => createZstdDecompress());

const MAX_CODINGS = 5;

export const ACCEPT_ENCODING = 'gzip, deflate, br';

/** An `Accept-Encoding` without the codings that this Node.js cannot read, such as a browser's that is passed on. */
export function readableCodings(offer: string): string {
  const isReadable = (entry: string): boolean => /^identity\b/i.test(entry) || DECODERS.has(nameOf(entry));
  return listOf(offer).filter(isReadable).join(', ') || 'identity';
}

const listOf = (header: string): string[] => header.split(',').map((entry) => entry.trim());
const nameOf = (entry: string): string => entry.replace(/[\s;].*/s, '').toLowerCase();

export interface DecodingLimit {
  readonly client: string;
  readonly maxBytes: number;
  /** A body may pass `maxBytes` while it is at most this many times what arrived. */
  readonly maxExpansion: number;
}

/** The body with its codings undone. As in `fetch`, one with an unknown coding is left as it came. */
export async function* decode(
  source: AsyncIterable<Buffer> | Buffer[],
  headers: IncomingHttpHeaders,
  { client, maxBytes, maxExpansion }: DecodingLimit,
): AsyncGenerator<Buffer> {
  const decoders = listOf(String(headers['content-encoding'])).map((entry) => DECODERS.get(nameOf(entry)));
  if (!decoders.every((decoder) => decoder !== undefined)) return yield* source;
  if (decoders.length > MAX_CODINGS) throw new InvalidReplyError(client, `has over ${MAX_CODINGS} encodings`);

  let arrived = 0;
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of source) {
      arrived += chunk.length;
      yield chunk;
    }
  }
  async function* undo(chunks: AsyncGenerator<Buffer>, makeDecoder: MakeDecoder): AsyncGenerator<Buffer> {
    const first = await chunks.next();
    if (first.done) return;
    const decoder = makeDecoder(first.value[0] as number);
    decoder.write(first.value);
    let size = 0;
    for await (const chunk of pipeline(chunks, decoder, () => undefined)) {
      size += chunk.length;
      if (size > maxBytes && size > maxExpansion * arrived) throw new ReplyTooLargeError(client, maxBytes);
      yield chunk;
    }
  }
  try {
    yield* decoders.reduceRight(undo, counted());
  } catch (error) {
    throw error instanceof CallError ? error : new InvalidReplyError(client, 'could not be decompressed');
  }
}
