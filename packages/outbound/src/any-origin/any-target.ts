import { type CallTarget, isHttpUrl, keyDigest } from '@muruna/core';
import type { WireRequest } from '../exchange.ts';
import { InvalidRequestError } from '../invalid-request.ts';
import { basicAuthorization } from '../request-headers.ts';
import { Target } from '../target.ts';
import type { Query } from '../types.ts';
import { UrlNotAllowedError } from './connector.ts';

/** No longer name can be looked up. */
const MAX_HOST_CHARS = 254;

const CREDENTIAL = /auth|cookie|token|secret|password|api-?key/i;

/** Takes a whole URL for each call. It has no base URL, and so covers none. */
export class AnyTarget extends Target {
  readonly #client: string;

  constructor(client: string) {
    super(client, new URL('http://any-origin.invalid'), []);
    this.#client = client;
  }

  /** Gives the whole URL, which `toOrigin` takes apart. */
  override resolve(text: string, query?: Query): string {
    const url = URL.parse(text);
    if (url === null || url.hostname.length > MAX_HOST_CHARS || !isHttpUrl(url.href.replace(/[?#].*/s, ''))) {
      throw new UrlNotAllowedError(this.#client, 'it is not a whole http:// or https:// URL.');
    }
    url.search = [url.search, super.resolve('/', query).slice('/?'.length)].filter(Boolean).join('&');
    return url.href;
  }

  override fill(): never {
    throw new InvalidRequestError(this.#client, 'params cannot be used with anyOrigin. Give the whole URL.');
  }
}

/** Sends a request whose path is a whole URL to that URL's origin. A user and password in it are for that origin alone. */
export function toOrigin(request: WireRequest): WireRequest {
  const { origin, pathname, search, username, password } = new URL(request.path);
  if (username || password) request.headers.authorization ??= basicAuthorization(username, password);
  return { ...request, origin, path: pathname + search };
}

/** Strangers choose the paths, so there are no endpoints. An item is one URL with any body, since no two webhooks are alike. */
export function targetAtOrigin({ origin, method, path }: WireRequest): CallTarget {
  return { origin, endpoint: undefined, item: keyDigest(`${method} ${origin}${path}`), isNamed: false };
}

/** An error message if one of these headers looks like a credential, which every origin would get. */
export function sharedCredential(headers: object): string | undefined {
  const name = Object.keys(headers).find((each) => CREDENTIAL.test(each));
  return name && `with anyOrigin, every origin would get the client's ${name} header. Give it in each call's headers.`;
}
