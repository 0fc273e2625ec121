import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Reply, WireRequest } from './exchange.ts';

const MAX_REPLIES = 10_000;
const MAX_BYTES = 32 * 1024 * 1024;

/** These differ on every call and say nothing about who is calling. */
const TRACING_HEADERS = new Set(['traceparent', 'tracestate', 'x-request-id']);

interface Entry {
  readonly status: number;
  readonly headersJson: string;
  readonly bytes: Uint8Array;
  readonly storedAt: number;
}

/** The last good reply to each GET. It keeps and hands out copies, so no caller sees what another did to its data. */
export class StaleCache {
  readonly #entries = new LRUCache<string, Entry>({
    max: MAX_REPLIES,
    maxSize: MAX_BYTES,
    sizeCalculation: (entry) => entry.bytes.length + entry.headersJson.length,
  });

  /** The upstream can tell callers apart only by what is sent, so all of that is in the key. */
  static keyOf({ origin, path, headers }: WireRequest, correlationHeader: string): string {
    const identity = Object.entries(headers).filter(
      ([name]) => name !== correlationHeader && !TRACING_HEADERS.has(name),
    );
    return hash('sha256', JSON.stringify([origin, path, identity.sort()]), 'base64');
  }

  /** Not for a failure. An error status removes the copy, since the resource is gone or this user has lost access. */
  update(key: string, { status, headers, bytes }: Reply, now: number): void {
    if (status >= 300 || /\bno-store\b/i.test(headers['cache-control'] ?? '')) {
      this.#entries.delete(key);
      return;
    }
    const headersJson = JSON.stringify({ ...headers, 'set-cookie': undefined });
    this.#entries.set(key, { status, headersJson, bytes: new Uint8Array(bytes), storedAt: now });
  }

  find(key: string, notBefore: number): Pick<Reply, 'status' | 'headers' | 'bytes'> | undefined {
    const entry = this.#entries.get(key);
    if (entry === undefined || entry.storedAt < notBefore) return undefined;
    return { status: entry.status, headers: JSON.parse(entry.headersJson), bytes: Buffer.from(entry.bytes) };
  }
}
