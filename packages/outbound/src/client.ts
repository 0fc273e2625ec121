import { randomUUID } from 'node:crypto';
import { IDEMPOTENCY_KEY_HEADER } from '@muruna/core';
import { checkOptions } from './call-options.ts';
import { DataOperation } from './data-operation.ts';
import { nameOfTemplate } from './endpoints.ts';
import { fetchThrough } from './fetch.ts';
import { encodeBody, encodeJson, Upload } from './request-body.ts';
import type { Client, ClientMethod, ClientResponse, RequestOptions } from './types.ts';
import type { Upstream } from './upstream.ts';

export function createClient(upstream: Upstream): Client {
  const method =
    (name: string): ClientMethod =>
    (path, options = {}) =>
      call(upstream, name, path, options);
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

async function call<T>(
  upstream: Upstream,
  method: string,
  path: string,
  options: RequestOptions<T>,
): Promise<ClientResponse<T>> {
  const { name } = upstream;
  checkOptions(name, options);
  const { json, body, idempotencyKey, params } = options;
  const filled = params === undefined ? path : upstream.target.fill(path, params);
  const target = upstream.target.resolve(filled, options.query);
  const endpoint = options.endpoint ?? (params === undefined ? undefined : nameOfTemplate(method, path));

  // A call that has nothing to wait for starts at once.
  const given = upstream.headersWith(options.headers, options);
  const headers = given instanceof Promise ? await given : given;
  if (idempotencyKey === true) headers[IDEMPOTENCY_KEY_HEADER] ??= randomUUID();
  else if (idempotencyKey) headers[IDEMPOTENCY_KEY_HEADER] = idempotencyKey;
  const payload =
    body === undefined || body === null ? encodeJson(name, json, headers) : await encodeBody(name, body, headers);

  const request = upstream.request(method, target, headers, payload);
  const reply = upstream.policy.execute(new DataOperation(upstream, request, endpoint, options));
  return payload instanceof Upload ? reply.finally(() => payload.close()) : reply;
}
