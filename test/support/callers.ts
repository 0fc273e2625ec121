import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import express5 from 'express';
import express4 from 'express4';
import { controlled } from '../control/support.ts';
import { serve } from './harness.ts';

/** For `describe.each`. */
export const EXPRESS_VERSIONS = [
  ['Express 4', express4],
  ['Express 5', express5],
];

/** For `describe.each`: a limit's two paths, with the options that choose each. */
export const LIMIT_PATHS = [
  ...EXPRESS_VERSIONS.map((version) => [...version, {}]),
  ['Express 5, through express-rate-limit', express5, { skip: () => false }],
];

export const ok = (_req, res) => res.send('ok');

/** Unlike `fetch`, sends any header, target or method. `from` is a loopback source address. */
export async function send(url, { body, from, ...options } = {}) {
  const [reply] = await once(request(url, { agent: false, localAddress: from, ...options }).end(body), 'response');
  const content = await text(reply);
  const isJson = /json/.test(reply.headers['content-type']) && content !== '';
  return { status: reply.statusCode, headers: reply.headers, body: isJson ? JSON.parse(content) : content };
}

/** Sends requests one after another. */
export async function statuses(count, url, options) {
  const seen = [];
  while (seen.length < count) seen.push((await send(url, options)).status);
  return seen;
}

/** Starts a request, and gives the function that hangs up on it. */
export function begin(url, options) {
  const outgoing = request(url, { agent: false, ...options }).on('error', () => undefined);
  outgoing.end();
  return () => outgoing.destroy();
}

/** A promise with its `resolve`. */
export function latch() {
  let open = (_value) => undefined;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}

/** An app behind one limit and no `middleware()`. It answers `req.rateLimit`, with the status that `?status=` asks. */
export async function limitedApp(express, options) {
  const { resilience, clock, logs, set, status, cli } = await controlled();
  const limiter = resilience.rateLimit({ name: 'api', limit: 2, windowMs: 60_000, ...options });
  const errors = [];
  const app = express()
    .use(limiter)
    .use((req, res) => res.status(Number(req.query.status ?? 200)).json(req.rateLimit ?? {}))
    .use((error, _req, res, _next) => {
      errors.push(error);
      res.sendStatus(500);
    });
  const guard = {
    configure: (settings) =>
      set(Object.fromEntries(Object.entries(settings).map(([key, value]) => [`limits.api.${key}`, value]))),
    status: async () => (await status()).instances[0].limits[0],
  };
  return { resilience, clock, logs, limiter, guard, errors, app, cli, url: await serve(app) };
}
