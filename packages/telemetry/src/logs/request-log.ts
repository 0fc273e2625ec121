import type { IncomingMessage, ServerResponse } from 'node:http';
import type { RequestRecord } from '@muruna/core';
import type { LevelWithSilent, Logger } from 'pino';
import { pinoHttp } from 'pino-http';
import { requestOutcome } from '../labels.ts';
import { spanOf } from '../tracing/traced.ts';
import { addTraceIds, OWN_REQUEST, type RequestLogger } from './logger.ts';

export type RequestLog = (record: RequestRecord, req: IncomingMessage, res: ServerResponse) => void;

/** Shedding is the service working as meant, so its 503s are no errors. */
function levelOf(record: RequestRecord): LevelWithSilent {
  if (record.refusedBy !== undefined) return 'warn';
  if (requestOutcome(record) === 'error') return 'error';
  return record.isAborted ? 'warn' : 'info';
}

function messageOf(record: RequestRecord): string {
  if (record.refusedBy === undefined && requestOutcome(record) === 'error') return 'request errored';
  if (record.isAborted) return 'request aborted';
  return record.refusedBy === undefined ? 'request completed' : 'request refused';
}

function fieldsOf(record: RequestRecord, res: ServerResponse): object {
  const { correlationId, route, path, status, durationMs, refusedBy, hint } = record;
  const responseTime = Math.round(durationMs * 10) / 10;
  const err = record.error ?? res.err;
  const fields = { correlationId, route, path, res: { statusCode: status }, responseTime, refusedBy, hint, err };
  return addTraceIds(fields, spanOf(record));
}

/** One pino-http line for each request, and `req.log`. Every field comes from the record; no header, query or body. */
export function createRequestLog(logger: Logger): RequestLog {
  // Each instance has its own key, because one request can pass through two.
  const key = Symbol('muruna.record');
  const recordOf = (res: ServerResponse): RequestRecord => (res as never)[key];
  // pino-http writes early when the response emits an error, as after a write past its end.
  const isEarly = (res: ServerResponse): boolean => recordOf(res).status === 0;
  const message = (res: ServerResponse): string => (isEarly(res) ? 'request errored' : messageOf(recordOf(res)));

  const log = pinoHttp({
    logger,
    wrapSerializers: false,
    serializers: {
      req: (req?: IncomingMessage) => ({ method: req?.method }),
      res: (res?: ServerResponse) => ({ statusCode: res?.statusCode }),
    },
    genReqId: (_req, res) => recordOf(res).correlationId,
    customLogLevel: (_req, res) => (isEarly(res) ? 'error' : levelOf(recordOf(res))),
    customSuccessObject: (_req, res) => fieldsOf(recordOf(res), res),
    customErrorObject: (_req, res, error) => (isEarly(res) ? { res, err: error } : fieldsOf(recordOf(res), res)),
    customSuccessMessage: (_req, res) => message(res),
    customErrorMessage: (_req, res) => message(res),
  });
  return (record, req, res) => {
    (res as unknown as Record<symbol, RequestRecord>)[key] = record;
    log(req, res);
    const own = req.allLogs.at(-1) as RequestLogger;
    own[OWN_REQUEST] = record;
    // The caller left during an earlier middleware, so the events that pino-http waits for have passed.
    if (res.closed) process.nextTick(() => own[levelOf(record)](fieldsOf(record, res), messageOf(record)));
  };
}
