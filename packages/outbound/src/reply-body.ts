import type { IncomingHttpHeaders } from 'node:http';
import type { Transform } from 'node:stream';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { CallError } from '@muruna/core';

interface Decoder {
  whole(bytes: Buffer, options: { maxOutputLength: number }): Promise<Buffer>;
  stream(): Transform & zlib.Zlib;
}

const gzip: Decoder = { whole: promisify(zlib.unzip), stream: zlib.createUnzip };
const brotli: Decoder = { whole: promisify(zlib.brotliDecompress), stream: zlib.createBrotliDecompress };
const DECODERS = new Map<string, Decoder>([
  ['gzip', gzip],
  ['x-gzip', gzip],
  ['deflate', gzip],
  ['br', brotli],
]);

export const ACCEPT_ENCODING = 'gzip, deflate, br';

const JSON_TYPE = /^[^;]*[/+]json\s*(?:;|$)/i;
const TEXT_TYPE = /^text\/|^[^;]*[/+](?:xml|x-www-form-urlencoded|javascript|yaml)\s*(?:;|$)/i;
const CHARSET = /;\s*charset="?([\w-]+)/i;
const utf8 = new TextDecoder();

export class ReplyTooLargeError extends CallError {
  constructor(client: string, maxBytes: number) {
    super('UPSTREAM_REPLY_TOO_LARGE', client, `The reply from ${client} is over maxResponseBytes (${maxBytes})`);
  }
}

/** Has no `cause`, because a parser's message quotes the body. */
export class InvalidReplyError extends CallError {
  constructor(client: string, fault: string) {
    super('UPSTREAM_INVALID_REPLY', client, `The reply from ${client} ${fault}`);
  }
}

/** The first value of a header that should appear once. */
export function single(value: string | string[] | undefined): string | undefined {
  return Array.isArray(value) ? value[0] : value;
}

/** Undefined for a reply that is not compressed. */
export function decoderFor(client: string, headers: IncomingHttpHeaders): Decoder | undefined {
  const encoding = headers['content-encoding']?.toString().trim().toLowerCase();
  if (encoding === undefined || encoding === '' || encoding === 'identity') return undefined;
  const decoder = DECODERS.get(encoding);
  if (decoder === undefined) throw new InvalidReplyError(client, `is not encoded as one of ${ACCEPT_ENCODING}`);
  return decoder;
}

export async function decompress(client: string, decoder: Decoder, bytes: Buffer, maxBytes: number): Promise<Buffer> {
  try {
    return await decoder.whole(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE')
      throw new ReplyTooLargeError(client, maxBytes);
    throw new InvalidReplyError(client, 'could not be decompressed');
  }
}

export function parseData(client: string, bytes: Buffer, headers: IncomingHttpHeaders): unknown {
  if (bytes.length === 0) return undefined;
  const type = single(headers['content-type']) ?? '';
  const isJson = JSON_TYPE.test(type);
  if (!isJson && !TEXT_TYPE.test(type)) return bytes;
  try {
    const charset = CHARSET.exec(type)?.[1];
    const text = (charset === undefined || charset === 'utf-8' ? utf8 : new TextDecoder(charset)).decode(bytes);
    return isJson ? JSON.parse(text) : text;
  } catch (error) {
    throw new InvalidReplyError(
      client,
      error instanceof SyntaxError ? 'is not valid JSON' : 'is in an unknown charset',
    );
  }
}

/** An error page is often not what its content type claims, and its status matters more than its body. */
export function parseErrorData(client: string, bytes: Buffer, headers: IncomingHttpHeaders): unknown {
  try {
    return parseData(client, bytes, headers);
  } catch {
    return utf8.decode(bytes);
  }
}
