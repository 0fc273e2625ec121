import { randomUUID } from 'node:crypto';
import { type Runtime, runInRequest } from '@muruna/core';
import type { RequestHandler } from 'express';
import { contextOf, IncomingRequest } from './incoming-request.ts';
import { useDictionaryLayout } from './layouts.ts';
import { callerWaitsMs, incomingId } from './request-headers.ts';
import { pathOf } from './route-template.ts';

export interface MiddlewareOptions {
  /** How long a request may take until its reply begins. A caller's header can shorten it, never lengthen it. */
  deadlineMs?: number | undefined;
  /** Puts each request's path in its log line and span. Off by default, because a path can hold a secret. */
  recordPath?: boolean | undefined;
}

const MAX_RECORDED_PATH = 256;

/** Used again further in, it only applies its options: a route can have a shorter deadline. */
export function createMiddleware(
  runtime: Runtime,
  correlationHeader: string,
  options: MiddlewareOptions,
): RequestHandler {
  const incomingHeader = correlationHeader.toLowerCase();
  const { deadlineMs, recordPath } = options;

  return (req, res, next) => {
    useDictionaryLayout(req, res);
    const outer = contextOf(res);
    let request = outer?.recordIn(runtime) as IncomingRequest;
    const isNew = request === undefined;
    if (isNew) {
      const { headers } = req;
      const id = outer?.correlationId ?? incomingId(headers, incomingHeader) ?? randomUUID();
      request = new IncomingRequest(runtime, req, res, id, callerWaitsMs(headers));
      if (!res.headersSent) res.setHeader(correlationHeader, id);
    }
    if (deadlineMs !== undefined) request.limitTo(deadlineMs);
    if (recordPath) request.path = pathOf(req).slice(0, MAX_RECORDED_PATH);
    runInRequest(request, isNew ? () => runtime.instrumentation.request(request, req, res, next) : next);
  };
}
