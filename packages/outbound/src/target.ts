import { InvalidRequestError } from './invalid-request.ts';
import type { PathParams, Query } from './types.ts';

/** Needs no encoding, and can hide no dot segment. */
const PLAIN_PATH = /^(?:\/[\w~-][\w.~-]*)*\/?$/;
const ABSOLUTE_URL = /^[a-z][a-z\d+.-]*:\/\//i;
const DOT_SEGMENT = /(?:^|[/\\])(?:\.|%2e){1,2}(?:[/\\]|$)/i;

/** In a path, `:id` after a slash; a colon elsewhere, as in `/jobs/7:cancel`, is plain text. */
const PLACEHOLDER = /(?<=^|\/):([A-Za-z_]\w*)/g;

/** Turns what a caller passes as a path into a path on the client's own origin. */
export class Target {
  readonly origin: URL;
  readonly #client: string;
  readonly #prefix: string;
  readonly #origins: readonly string[];

  constructor(client: string, baseUrl: URL, replicas: readonly URL[] = [baseUrl]) {
    this.#origins = replicas.map(({ origin }) => origin);
    this.origin = new URL(baseUrl.origin);
    this.#client = client;
    this.#prefix = baseUrl.pathname.replace(/\/$/, '');
  }

  /** Whether `url` is at or under a base URL: the exact origin, and whole path segments. */
  covers({ origin, pathname }: URL): boolean {
    return this.#origins.includes(origin) && `${pathname}/`.startsWith(`${this.#prefix}/`);
  }

  resolve(path: string, query?: Query): string {
    if (typeof path !== 'string') throw this.#invalid(`the path must be a string, not ${typeof path}.`);
    const resolved = PLAIN_PATH.test(path) ? this.#prefix + path || '/' : this.#encode(path);
    const search = query === undefined ? '' : this.#search(query);
    return search === '' ? resolved : `${resolved}${resolved.includes('?') ? '&' : '?'}${search}`;
  }

  /** Puts each of `params` in its place in `template`, encoded as one segment. */
  fill(template: string, params: PathParams): string {
    if (typeof template !== 'string') return template;
    const unused = new Set(Object.keys(params ?? {}));
    const path = template.replace(PLACEHOLDER, (_placeholder, name: string) => {
      const value = Object.hasOwn(params ?? {}, name) ? params[name] : undefined;
      unused.delete(name);
      const isUsable = typeof value === 'string' ? value !== '' : typeof value === 'bigint' || Number.isFinite(value);
      if (!isUsable) throw this.#invalid(`params.${name.slice(0, 40)} must be a number, or text that is not empty.`);
      return encodeURIComponent(Buffer.from(String(value)).toString());
    });
    const [stray] = unused;
    if (stray === undefined) return path;
    throw this.#invalid(`the path has no :${stray.slice(0, 40)} for params to fill. For a query string, use query.`);
  }

  #encode(path: string): string {
    // The URL parser drops control characters and end spaces, which could join two dots or change an ID.
    const text = path.replace(/[\p{Cc} ]/gu, encodeURIComponent);
    if (DOT_SEGMENT.test(text.split(/[?#]/, 1)[0] as string)) {
      throw this.#invalid('the path has a "." or ".." segment, which could lead to another endpoint.');
    }
    const joint = /^[/?]/.test(text) ? '' : '/';
    const url = URL.parse(ABSOLUTE_URL.test(text) ? text : this.origin.origin + this.#prefix + joint + text);
    if (url === null || !this.#origins.includes(url.origin)) {
      throw this.#invalid("the URL is not on baseUrl's origin. Create a client for each origin.");
    }
    return url.pathname + url.search;
  }

  #search(query: Query): string {
    if (query instanceof URLSearchParams) return query.toString();
    if (typeof query !== 'object' || Symbol.iterator in (query ?? {})) {
      throw this.#invalid('query must be a plain object or URLSearchParams.');
    }
    const search = new URLSearchParams();
    for (const [name, values] of Object.entries(query ?? {})) {
      for (const value of [values].flat()) {
        if (value === null || value === undefined) continue;
        if (value instanceof Date && !Number.isNaN(value.getTime())) search.append(name, value.toISOString());
        else if (typeof value !== 'object' && typeof value !== 'function') search.append(name, String(value));
        else throw this.#invalid('a query value must be text, a number, a valid date, or an array of those.');
      }
    }
    return search.toString();
  }

  #invalid(cause: string): InvalidRequestError {
    return new InvalidRequestError(this.#client, cause);
  }
}
