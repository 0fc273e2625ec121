import { randomUUID } from 'node:crypto';
import { IDEMPOTENCY_KEY_HEADER } from '@muruna/core';
import { DataOperation } from './data-operation.ts';
import { nameOfTemplate } from './endpoints.ts';
import { fetchThrough } from './fetch.ts';
import { InvalidRequestError } from './invalid-request.ts';
import { encodeBody, encodeJson, type Payload, Upload } from './request-body.ts';
import type { Client, ClientMethod, ClientResponse, RequestOptions } from './types.ts';
import type { Upstream } from './upstream.ts';

const OPTION_NAMES = new Set([
  'params',
  'endpoint',
  'query',
  'headers',
  'json',
  'body',
  'signal',
  'idempotencyKey',
  'fallback',
]);
const ENDPOINT = /^(?! )[ -~]{1,100}(?<! )$/;
const IDEMPOTENCY_KEY = /^(?! )[ -~]{1,255}(?<! )$/;

export function createClient(upstream: Upstream): Client {
  const method =
    (name: string): ClientMethod =>
    (path, options = {}) => {
      try {
        return call(upstream, name, path, options);
      } catch (error) {
        return Promise.reject(error);
      }
    };
  return {
    get: method('GET'),
    post: method('POST'),
    put: method('PUT'),
    patch: method('PATCH'),
    delete: method('DELETE'),
    head: method('HEAD'),
    fetch: (input, init) => fetchThrough(upstream, input, init),
  };
}

function call<T>(
  upstream: Upstream,
  method: string,
  path: string,
  options: RequestOptions<T>,
): Promise<ClientResponse<T>> {
  const { name } = upstream;
  checkOptions(name, options);
  const { json, body, idempotencyKey, params } = options;
  const target = upstream.target.resolve(
    params === undefined ? path : upstream.target.fill(path, params),
    options.query,
  );
  const endpoint = options.endpoint ?? (params === undefined ? undefined : nameOfTemplate(method, path));
  const headers = upstream.headersWith(options.headers);
  if (idempotencyKey === true) headers[IDEMPOTENCY_KEY_HEADER] ??= randomUUID();
  else if (idempotencyKey) headers[IDEMPOTENCY_KEY_HEADER] = idempotencyKey;

  const send = (payload: Payload): Promise<ClientResponse<T>> =>
    upstream.policy.execute(
      new DataOperation(upstream, upstream.request(method, target, headers, payload), endpoint, options),
    );
  if (body === undefined || body === null)
    return send(json === undefined ? undefined : encodeJson(name, json, headers));
  return encodeBody(name, body, headers).then((payload) =>
    payload instanceof Upload ? send(payload).finally(() => payload.close()) : send(payload),
  );
}

/** Catches, among other slips, `post(path, data)` as axios takes it, which would otherwise send nothing. */
function checkOptions(client: string, options: RequestOptions<unknown>): void {
  if (typeof options !== 'object' || options === null) {
    throw new InvalidRequestError(client, 'the second argument must be an object of options, such as { json }.');
  }
  for (const option in options) {
    if (OPTION_NAMES.has(option)) continue;
    const known = [...OPTION_NAMES].join(', ');
    throw new InvalidRequestError(client, `there is no option "${option.slice(0, 40)}". The options are ${known}.`);
  }
  const { json, body, signal, endpoint, idempotencyKey: key } = options;
  if (endpoint !== undefined && !(typeof endpoint === 'string' && ENDPOINT.test(endpoint))) {
    throw new InvalidRequestError(client, 'endpoint must be a name of 1 to 100 printable ASCII characters.');
  }
  if (json !== undefined && body !== undefined) throw new InvalidRequestError(client, 'give json or body, not both.');
  if (signal && typeof signal.addEventListener !== 'function') {
    throw new InvalidRequestError(client, "signal must be an AbortSignal, such as a controller's .signal.");
  }
  if (key !== undefined && typeof key !== 'boolean' && !(typeof key === 'string' && IDEMPOTENCY_KEY.test(key))) {
    throw new InvalidRequestError(
      client,
      'idempotencyKey must be true, or 1 to 255 printable ASCII characters with no space at either end.',
    );
  }
}
