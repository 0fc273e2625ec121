import type { IncomingHttpHeaders } from 'node:http';
import { CallError } from '@muruna/core';

const JSON_TYPE = /^[^;]*[/+]json\s*(?:;|$)/i;
const TEXT_TYPE = /^text\/|^[^;]*[/+](?:xml|x-www-form-urlencoded|javascript|yaml)\s*(?:;|$)/i;
const CHARSET = /;\s*charset="?([\w-]+)/i;
const utf8 = new TextDecoder();

export class ReplyTooLargeError extends CallError {
  constructor(client: string, maxBytes: number) {
    super(
      'UPSTREAM_REPLY_TOO_LARGE',
      client,
      `The response from ${client} is over maxResponseBytes (${maxBytes}). Raise it, or stream with client.fetch`,
    );
  }
}

/** Has no `cause`, because a parser's message quotes the body. */
export class InvalidReplyError extends CallError {
  constructor(client: string, fault: string) {
    super('UPSTREAM_INVALID_REPLY', client, `The response from ${client} ${fault}`);
  }
}

/** The first value of a header that should appear once. */
export function single(value: string | string[] | undefined): string | undefined {
  return Array.isArray(value) ? value[0] : value;
}

export function isJson(headers: IncomingHttpHeaders): boolean {
  return JSON_TYPE.test(single(headers['content-type']) ?? '');
}

export function parseData(client: string, bytes: Buffer, headers: IncomingHttpHeaders): unknown {
  if (bytes.length === 0) return undefined;
  const type = single(headers['content-type']) ?? '';
  if (!JSON_TYPE.test(type)) return TEXT_TYPE.test(type) ? textDecoderFor(type).decode(bytes) : bytes;
  try {
    // JSON is UTF-8 whatever its label says (RFC 8259), and `fetch` reads it so.
    return JSON.parse(utf8.decode(bytes));
  } catch {
    throw new InvalidReplyError(client, 'is not valid JSON');
  }
}

/** A label that names no charset, such as `utf8mb4`, is as good as none. */
function textDecoderFor(type: string): typeof utf8 {
  try {
    return new TextDecoder(CHARSET.exec(type)?.[1]);
  } catch {
    return utf8;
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
