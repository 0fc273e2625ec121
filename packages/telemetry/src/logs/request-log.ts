import type { IncomingMessage, ServerResponse } from 'node:http';
import type { RequestRecord } from '@muruna/core';
import type { LevelWithSilent, Logger } from 'pino';
import { pinoHttp } from 'pino-http';

export type RequestLog = (record: RequestRecord, req: IncomingMessage, res: ServerResponse) => void;

const RECORD = Symbol('muruna.record');

type LoggedResponse = ServerResponse & { [RECORD]?: RequestRecord };

function recordOf(res: LoggedResponse): RequestRecord {
  return res[RECORD] as RequestRecord;
}

/** Shedding is the service working as meant, so its 503s are no errors. */
function levelOf({ status, isAborted, refusedBy }: RequestRecord): LevelWithSilent {
  if (refusedBy !== undefined || isAborted) return 'warn';
  return status >= 500 ? 'error' : 'info';
}

function fieldsOf(res: ServerResponse): object {
  const { correlationId, route, path, status, durationMs, refusedBy, error } = recordOf(res);
  const responseTime = Math.round(durationMs * 10) / 10;
  return { correlationId, route, path, res: { statusCode: status }, responseTime, refusedBy, err: error ?? res.err };
}

function messageOf(res: ServerResponse): string {
  const { isAborted, refusedBy, status } = recordOf(res);
  if (isAborted) return 'request aborted';
  if (refusedBy !== undefined) return 'request refused';
  return status >= 500 ? 'request errored' : 'request completed';
}

/** One pino-http line for each request, and `req.log`. Every field comes from the record; no header, query or body. */
export function createRequestLog(logger: Logger): RequestLog {
  const log = pinoHttp({
    logger,
    wrapSerializers: false,
    serializers: { req: ({ method }: IncomingMessage) => ({ method }), res: (fields: unknown) => fields },
    genReqId: (_req, res) => recordOf(res).correlationId,
    customLogLevel: (_req, res) => levelOf(recordOf(res)),
    customSuccessObject: (_req, res) => fieldsOf(res),
    customErrorObject: (_req, res) => fieldsOf(res),
    customSuccessMessage: (_req, res) => messageOf(res),
    customErrorMessage: (_req, res) => messageOf(res),
  });
  return (record, req, res: LoggedResponse) => {
    res[RECORD] = record;
    log(req, res);
  };
}
