import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { DEADLINE_HEADER, type Runtime, runInRequest } from '@muruna/core';
import type { RequestHandler } from 'express';
import { contextOf, IncomingRequest } from './incoming-request.ts';
import { pathOf } from './route-template.ts';

export interface MiddlewareOptions {
  /** How long a request may take until its reply begins. A caller's header can shorten it, never lengthen it. */
  deadlineMs?: number | undefined;
  /** Puts each request's path in its log line and span. Off by default, because a path can hold a secret. */
  recordPath?: boolean | undefined;
}

/** An incoming ID is the caller's text, and goes on into logs and other services' headers. */
const ACCEPTED_ID = /^[\w.:=+/@-]{1,128}$/;
const MILLISECONDS = /^\d{1,10}$/;
const MAX_RECORDED_PATH = 256;

function acceptedId(value: string | string[] | undefined): string | undefined {
  return typeof value === 'string' && ACCEPTED_ID.test(value) ? value : undefined;
}

function milliseconds(value: string | string[] | undefined): number {
  return typeof value === 'string' && MILLISECONDS.test(value) ? Number(value) : Infinity;
}

/** From Envoy, 0 means that there is no timeout. */
function callerWaitsMs(headers: IncomingHttpHeaders): number {
  const envoyMs = milliseconds(headers['x-envoy-expected-rq-timeout-ms']) || Infinity;
  return Math.min(milliseconds(headers[DEADLINE_HEADER]), envoyMs);
}

/** Used again further in, it only applies its options: a route can have a shorter deadline. */
export function createMiddleware(
  runtime: Runtime,
  correlationHeader: string,
  options: MiddlewareOptions,
): RequestHandler {
  const incomingHeader = correlationHeader.toLowerCase();
  const { deadlineMs, recordPath } = options;

  return (req, res, next) => {
    const outer = contextOf(res);
    const isNew = outer?.runtime !== runtime;
    let request = outer as IncomingRequest;
    if (isNew) {
      const { headers } = req;
      const id = outer?.correlationId ?? acceptedId(headers[incomingHeader] ?? headers['x-request-id']) ?? randomUUID();
      request = new IncomingRequest(runtime, req, res, id, callerWaitsMs(headers));
      res.setHeader(correlationHeader, id);
    }
    if (deadlineMs !== undefined) request.limitTo(deadlineMs);
    if (recordPath) request.path = pathOf(req).slice(0, MAX_RECORDED_PATH);
    runInRequest(request, isNew ? () => runtime.instrumentation.request(request, req, res, next) : next);
  };
}
