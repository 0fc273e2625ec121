import { randomUUID } from 'node:crypto';
import { type Options, type Runtime, runInRequest, setting } from '@muruna/core';
import type { Request, RequestHandler, Response } from 'express';
import type { Options as PinoHttp } from 'pino-http';
import { refuseExpired } from '../errors/refused-by.ts';
import { exchangeOf } from '../request/exchange.ts';
import { contextOf, IncomingRequest } from '../request/incoming-request.ts';
import { useDictionaryLayout } from '../request/layouts.ts';
import { acceptedId, callerWaitsMs, incomingId } from '../request/request-headers.ts';
import { pathOf } from '../routes/route-template.ts';
import { refuseIfSwitchedOff } from './route-switch.ts';

export interface PinoHttpOptions extends PinoHttp<Request, Response, string> {}

export const MIDDLEWARE_OPTIONS = {
  /** Calls stop this long after the request arrived, unless it has started a write or its response. */
  deadlineMs: setting.duration(),
  /** Whether a caller's deadline header counts. Set it where the callers are your own services. Default false. */
  trustDeadline: setting.orCallback<boolean, (req: Request) => boolean>(setting.flag(), 'true or false'),
  /** Puts each request's path in its log line and span. Off by default, because a path can hold a secret. */
  recordPath: setting.flag(),
  /** A request for which this returns `true` gets no log line, metric or span, as suits a health check. */
  ignore: setting.callback<(req: Request) => boolean>(),
  /** pino-http's own options, which override Muruna's. `genReqId` gives the correlation ID. */
  pinoHttp: setting.custom<PinoHttpOptions>(
    "an object of pino-http's options",
    (given) => typeof given === 'object' && given !== null && !Array.isArray(given),
  ),
};

export interface MiddlewareOptions extends Options<typeof MIDDLEWARE_OPTIONS> {}

const MAX_RECORDED_PATH = 256;
const LOG_HAS_BEGUN = 'middleware(): pinoHttp has no effect here. Pass it to the first middleware() in your app.';

/** When a request passes it a second time, it only applies its options: a route can have a shorter deadline. */
export function createMiddleware(
  runtime: Runtime,
  correlationHeader: string,
  options: MiddlewareOptions,
): RequestHandler {
  const incomingHeader = correlationHeader.toLowerCase();
  const { deadlineMs = Infinity, trustDeadline, recordPath, ignore, pinoHttp } = options;
  const log = runtime.instrumentation.requestLog(pinoHttp);
  let mayWarn = pinoHttp !== undefined;
  const { serving } = runtime;
  serving.takesRequests = true;

  function idFor(req: Request, res: Response): string {
    const chosen = log.idFor(req, res);
    const own = acceptedId(typeof chosen === 'number' ? String(chosen) : chosen);
    return own ?? incomingId(req.headers, incomingHeader) ?? randomUUID();
  }

  return (req, res, next) => {
    useDictionaryLayout(req, res);
    const isTrusted = (typeof trustDeadline === 'function' ? trustDeadline(req) : trustDeadline) === true;
    const shouldIgnore = ignore?.(req) === true;
    const exchange = exchangeOf(res, req);
    const outer = contextOf(res);
    let request = outer?.recordIn(runtime) as IncomingRequest;
    const isNew = request === undefined;
    if (isNew) {
      const id = outer?.correlationId ?? idFor(req, res);
      request = new IncomingRequest(runtime, exchange, id);
      if (!res.headersSent) res.setHeader(correlationHeader, id);
      if (serving.isDrained && !res.headersSent && req.httpVersionMajor === 1) res.setHeader('Connection', 'close');
      if (serving.routesOff.size > 0 && !shouldIgnore) refuseIfSwitchedOff(runtime, exchange);
    } else if (mayWarn) runtime.events.emit('warning', { message: LOG_HAS_BEGUN });
    mayWarn = false;
    request.shortenDeadline(deadlineMs, isTrusted ? callerWaitsMs(req.headers) : Infinity);
    if (recordPath) request.path = pathOf(req).slice(0, MAX_RECORDED_PATH);
    const isTooLate = isTrusted && runtime.clock.now() >= request.deadline.callersAt && !res.headersSent;
    const proceed = isTooLate ? () => refuseExpired(res, { kind: 'deadline', name: 'caller' }) : next;
    const isNewlyIgnored = shouldIgnore && !request.isIgnored && request.status === 0;
    if (isNewlyIgnored) request.isIgnored = true;
    runInRequest(request, () => {
      if (isNew) log.start(request, req, res);
      if (isNew) runtime.instrumentation.request(request, req, proceed);
      else if (isNewlyIgnored) runtime.instrumentation.forget(request, proceed);
      else proceed();
    });
  };
}
