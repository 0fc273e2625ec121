import { type Attribution, ConfigError, StoreUnavailableError } from '@muruna/core';
import express, { type ErrorRequestHandler, type Request, type Response, type Router } from 'express';
import type { Author } from '../overrides/ledger.ts';
import { count, top } from './callers.ts';
import { addressOf, Gate, refuse } from './gate.ts';
import { audit, type ControlParts, change, status } from './operations.ts';
import { readChangeRequest, readCountRequest, readTopRequest } from './requests.ts';
import { sendJson } from './send-json.ts';
import type { Access, Tokens } from './tokens.ts';

const MAX_BODY_BYTES = 16 * 1024;

type Reply = (req: Request, res: Response) => Promise<object> | undefined;

/** The token is shared, so `who` cannot be verified. */
function authorOf(req: Request, { who, reason = '' }: Attribution): Author {
  return { who: who || addressOf(req), reason };
}

export function controlRouter(tokens: Tokens, parts: ControlParts | undefined): Router {
  const router = express.Router().use((_req, res, next) => {
    res.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
    next();
  });
  if (parts === undefined || !tokens.exist) {
    return router.use((_req, res) =>
      refuse(res, 404, 'The control API is off. Start the service with MURUNA_TOKEN set.'),
    );
  }

  const gate = new Gate(tokens, parts.runtime);
  const tooLarge = `The body is over ${MAX_BODY_BYTES} bytes.`;
  const explain: ErrorRequestHandler = (error: Error & { status?: number }, _req, res, _next) => {
    if (error instanceof ConfigError) return refuse(res, 400, error.message);
    if (error instanceof StoreUnavailableError) return refuse(res, 503, error.message);
    if (error.status === 413) return refuse(res, 413, tooLarge);
    if (error.status !== undefined && error.status < 500) return refuse(res, 400, 'The body is not valid JSON.');
    parts.runtime.events.emit('warning', { message: 'A control request failed.', error });
    refuse(res, 500, "The request failed. The service's log has the cause.");
  };

  /** `reply` gives nothing when it has answered by itself. */
  function route(method: 'get' | 'post', path: string, reply: Reply): void {
    router[method](path, (req, res, next) => {
      reply(req, res)
        ?.then((body) => sendJson(res, body))
        .catch(next);
    });
  }

  router.use(gate.authenticate);
  // The application's own parser, with its own cap, may have run first.
  router.use((req, res, next) =>
    Number(req.headers['content-length']) > MAX_BODY_BYTES ? refuse(res, 413, tooLarge) : next(),
  );
  router.use(express.json({ limit: MAX_BODY_BYTES, inflate: false, type: () => true }));
  route('get', '/status', (req) => status(parts, gate.accessOf(req) as Access));
  route('get', '/audit', () => audit(parts));
  route('post', '/top', (req) => top(parts, readTopRequest(req.body)));
  route('post', '/changes', (req, res) => {
    if (!gate.mayWrite(req, res)) return undefined;
    const request = readChangeRequest(req.body);
    return change(parts, request, authorOf(req, request));
  });
  route('post', '/counts', (req, res) => {
    const request = readCountRequest(req.body);
    return request.clear && !gate.mayWrite(req, res) ? undefined : count(parts, request, authorOf(req, request));
  });
  router.use((_req, res) =>
    refuse(res, 404, 'The control API has GET status and audit, and POST changes, counts and top.'),
  );
  return router.use(explain);
}
