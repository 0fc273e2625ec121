export type FetchArguments = Parameters<typeof fetch>;

/** The same options in a form that can be spread, and read twice. Most have that form, and are given back as they are. */
export function plainInit(init: RequestInit | undefined): RequestInit | undefined {
  if (!init) return init;
  const inherited = Object.keys(Request.prototype)
    .concat('dispatcher')
    .filter((name) => name in init && !Object.hasOwn(init, name))
    .map((name) => [name, Reflect.get(init, name)]);
  if (typeof Object(init.headers).next === 'function') inherited.push(['headers', new Headers(init.headers)]);
  return inherited.length === 0 ? init : { ...init, ...Object.fromEntries(inherited) };
}

function copyOfBody(body: NonNullable<RequestInit['body']>): typeof body {
  if (body instanceof URLSearchParams) return new URLSearchParams(body);
  // A buffer that was transferred is empty, and cannot be copied.
  if (Object(body).byteLength === 0) return body;
  if (body instanceof ArrayBuffer) return body.slice(0);
  if (ArrayBuffer.isView(body)) return Buffer.from(new Uint8Array(body.buffer, body.byteOffset, body.byteLength));
  if (!(body instanceof FormData)) return body;
  const form = new FormData();
  for (const [name, value] of body) form.append(name, value);
  return form;
}

/** Arguments that no later change by the caller reaches. `headers` are the call's own, already copied. */
export function copyOfArguments([input, init]: FetchArguments, headers: Headers): FetchArguments {
  const copy: RequestInit = { ...init };
  if (init?.body) copy.body = copyOfBody(init.body);
  if (init?.headers) copy.headers = Symbol.iterator in init.headers ? headers : { ...init.headers };
  if (!(input instanceof Request)) return [String(input), copy];
  // A `Request` loses its referrer to any `init`.
  return [input, { referrer: input.referrer, referrerPolicy: input.referrerPolicy, headers, ...copy }];
}
