import { type CallTarget, keyDigest } from '@muruna/core';
import type { WireRequest } from './exchange.ts';
import { Upload } from './request-body.ts';

/** A word, or a version such as `v1beta2`. Other digits, or many capitals, mark an ID or a token. */
const WORD = /^(?!(?:.*[A-Z]){5})(?:[A-Za-z:][A-Za-z._:-]{0,39}|v\d\d?(?:\.\d)?(?:[a-z]+\d?)?|)$/;
const VARIABLE = ':id';

/** Once a path segment has had more different words than this, it is taken to be an ID, such as a user name. */
const MAX_WORDS = 16;
const MAX_WORDS_AT_TOP = 64;

/** A word that has this share of the calls there keeps its own endpoint even so, as `me` does in `/users/me`. */
const FREQUENT = 0.2;

const MAX_SEGMENTS = 12;
const MAX_NODES = 2000;
const MAX_ITEM_CHARS = 100;
const MAX_BODY_COMPARED = 16_384;

const CREDENTIAL = /^(?:authorization|cookie)$/i;

/** One URL for all users, such as `/me`, is an item for each, so that one user's failures cost the others nothing. */
function itemOfUser(url: string, { headers }: WireRequest, ownHeaders: object | undefined): string | undefined {
  if (!ownHeaders) return undefined;
  const names = ownHeaders instanceof Headers ? [...ownHeaders.keys()] : Object.keys(ownHeaders);
  if (!names.some((name) => CREDENTIAL.test(name))) return undefined;
  return keyDigest(`${url} ${headers.authorization} ${headers.cookie}`);
}

class PathNode {
  readonly children = new Map<string, PathNode>();
  /** The path so far, with its variable parts masked. */
  readonly shape: string;
  readonly maxWords: number;
  calls = 0;
  holdsNames = false;

  constructor(shape: string) {
    this.shape = shape;
    this.maxWords = /^(?:\/(?:api|v\d[^/]*))*$/.test(shape) ? MAX_WORDS_AT_TOP : MAX_WORDS;
  }
}

/** Works out which endpoint a call is for, from paths as people write them, with their IDs in. */
export class Endpoints {
  #root = new PathNode('');
  #nodes = 0;

  /** `name` is the endpoint as the code gave it, if it did. `ownHeaders` are the call's, without the client's. */
  targetOf(request: WireRequest, name: string | undefined, ownHeaders?: object): CallTarget {
    const { method, path, body } = request;
    const endpoint = name ?? `${method} ${this.#shapeOf(path)}`;
    const url = `${method} ${path}`;
    if (body === undefined || body instanceof Upload) {
      const item =
        url === endpoint ? itemOfUser(url, request, ownHeaders) : url.length > MAX_ITEM_CHARS ? keyDigest(url) : url;
      return {
        endpoint,
        item: name === undefined || item === undefined ? item : `${name} ${item}`,
        isNamed: name !== undefined,
      };
    }
    const start =
      typeof body === 'string'
        ? body.slice(0, MAX_BODY_COMPARED)
        : Buffer.from(body.subarray(0, MAX_BODY_COMPARED)).toString('latin1');
    return { endpoint, item: keyDigest(`${endpoint} ${url} ${body.length} ${start}`), isNamed: name !== undefined };
  }

  #shapeOf(path: string): string {
    if (this.#nodes > MAX_NODES) {
      this.#root = new PathNode('');
      this.#nodes = 0;
    }
    const queryAt = path.indexOf('?');
    let node = this.#root;
    for (const segment of path.slice(1, queryAt < 0 ? undefined : queryAt).split('/', MAX_SEGMENTS)) {
      node.calls++;
      node = node.children.get(segment) ?? this.#childFor(node, segment);
    }
    node.calls++;
    return node.shape;
  }

  #childFor(node: PathNode, segment: string): PathNode {
    const isWord = !node.holdsNames && WORD.test(segment);
    if (isWord && node.children.size >= node.maxWords) {
      node.holdsNames = true;
      for (const [word, { calls }] of node.children) if (calls < FREQUENT * node.calls) node.children.delete(word);
    }
    const key = isWord && !node.holdsNames ? segment : VARIABLE;
    let child = node.children.get(key);
    if (child === undefined) {
      child = new PathNode(`${node.shape}/${key}`);
      node.children.set(key, child);
      this.#nodes++;
    }
    return child;
  }
}

/** A template as an endpoint's name. It becomes a metric's label, so an ID that was written into it is masked. */
export function nameOfTemplate(method: string, template: string): string {
  const segments = template
    .replace(/^\w+:\/\/[^/]*|[?#].*/gs, '')
    .replace(/^\//, '')
    .split('/', MAX_SEGMENTS);
  return `${method} /${segments.map((segment) => (/^:\w{1,40}$/.test(segment) || WORD.test(segment) ? segment : VARIABLE)).join('/')}`;
}
