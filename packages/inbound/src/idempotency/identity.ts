import { createHash, hash } from 'node:crypto';
import type { Request } from 'express';
import { parseItem } from 'structured-headers';
import { pathOf } from '../route-template.ts';

const KEY = /^[ -~]{1,255}$/;

/** The key in a header, quoted as in the IETF draft or bare as at Stripe. Undefined when it is malformed. */
export function parseKey(header: string): string | undefined {
  try {
    const key = header.startsWith('"') ? parseItem(header)[0] : header;
    return typeof key === 'string' && KEY.test(key) ? key : undefined;
  } catch {
    return undefined;
  }
}

/** The whole hash, because a collision here would show one caller another's reply. */
export function recordKey(caller: string, req: Request, key: string): string {
  return hash('sha256', JSON.stringify([caller, req.method, pathOf(req), key]), 'base64url');
}

/** A body that no parser has read cannot be compared with the first request's. */
export function hasUnreadBody({ headers, body, readableEnded }: Request): boolean {
  const hasBody = headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
  return hasBody && !readableEnded && Object.keys(body ?? {}).length === 0;
}

/** A digest of the query and `content`. The order of an object's keys does not matter. */
export function fingerprintOf(req: Request, content: unknown): string {
  const query = /\?.*/s.exec(req.originalUrl)?.[0] ?? '';
  const bytes = content instanceof Uint8Array ? content : (JSON.stringify(content, inKeyOrder) ?? '');
  return createHash('sha256').update(`${query}\n`).update(bytes).digest('base64url');
}

function inKeyOrder(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
