import { randomUUID } from 'node:crypto';
import { IDEMPOTENCY_KEY_HEADER } from '@muruna/core';
import { checkOptions } from './call-options.ts';
import { DataOperation } from './data-operation.ts';
import { nameOfTemplate } from './endpoints.ts';
import { fetchThrough } from './fetch.ts';
import { encodeBody, encodeJson, type Payload, Upload } from './request-body.ts';
import type { Client, ClientMethod, ClientResponse, RequestOptions } from './types.ts';
import type { Upstream } from './upstream.ts';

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

  const sendWith = (headers: Record<string, string>): Promise<ClientResponse<T>> => {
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
  };
  const headers = upstream.headersWith(options.headers, options);
  return headers instanceof Promise ? headers.then(sendWith) : sendWith(headers);
}
