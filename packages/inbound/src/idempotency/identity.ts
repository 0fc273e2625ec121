import { createHash, hash } from 'node:crypto';
import { unescape as percentDecode } from 'node:querystring';
import type { Request } from 'express';
import { parseItem } from 'structured-headers';
import { pathOf } from '../routes/route-template.ts';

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
  return hash('sha256', JSON.stringify([caller, req.method, foldedPath(req), key]), 'base64url');
}

/**
 * One text for all the spellings that Express may route alike, so that none of them runs a key again. They can also
 * be different resources, so the fingerprint keeps them from sharing a reply.
 */
function foldedPath(req: Request): string {
  return percentDecode(pathOf(req)).toLowerCase().replace(/\/+/g, '/').replace(/\/$/, '');
}

/**
 * A digest of the path, the query and `content`. The order of an object's keys does not matter. Undefined when
 * `content` is nested too deeply to walk.
 */
export function fingerprintOf(req: Request, content: unknown): string | undefined {
  const query = /\?.*/s.exec(req.originalUrl)?.[0] ?? '';
  try {
    const bytes = content instanceof Uint8Array ? content : (JSON.stringify(content, comparable) ?? '');
    return createHash('sha256')
      .update(`${pathOf(req)}${query}\n`)
      .update(bytes)
      .digest('base64url');
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Sorts keys, and spells out what JSON would write as `null` or `{}`. */
function comparable(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  if (value instanceof ArrayBuffer) return Buffer.from(value).toString('base64');
  if (Symbol.iterator in value) return [...(value as Iterable<unknown>)];
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
