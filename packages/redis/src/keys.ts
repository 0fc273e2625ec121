/** The version of every format stored under these keys. A change of format takes a new one, and a migration. */
const FORMAT_VERSION = 'v1';

/** Names a service's keys. Names are percent-encoded, so none can pass for another or add a hash tag. */
export class Keys {
  readonly prefix: string;
  readonly #scopes = new Map<string, string>();

  constructor(service: string) {
    this.prefix = `muruna:${FORMAT_VERSION}:${encodeURIComponent(service)}:`;
  }

  /**
   * `scope` is a kind, a colon and a name. The digest's first character is the hash tag: a Cluster spreads the keys
   * over 64 slots, and decisions that share one can share a call.
   */
  of(scope: string, digest: string): string {
    let start = this.#scopes.get(scope);
    if (start === undefined) {
      start = `${this.prefix}${encodeURIComponent(scope).replace('%3A', ':')}:{`;
      this.#scopes.set(scope, start);
    }
    return `${start}${digest[0]}}${digest.slice(1)}`;
  }
}

export function hashTagOf(key: string): string {
  return key.slice(key.indexOf('{'), key.indexOf('}') + 1);
}
