import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Events, type RequestRecord, requestOutcome } from '@muruna/core';
import type { Level, Logger } from 'pino';
import { methodLabel } from '../labels.ts';
import { spanOf } from '../tracing/traced.ts';
import { addTraceIds, OWN_REQUEST, type RequestLogger } from './logger.ts';
import { writeOrdinaryLine } from './ordinary-line.ts';

type Req = IncomingMessage & { id?: unknown; log?: Logger };
type Res = ServerResponse & { err?: unknown; log?: Logger };

export type RequestLog = (record: RequestRecord, req: Req, res: Res) => void;

/** What a request's line is written from, until it has been. */
const UNWRITTEN = Symbol('muruna.unwrittenLine');

type Logged = RequestRecord & { [UNWRITTEN]?: { readonly logger: Logger; readonly res: Res } | undefined };

/** An application may hand `req` or `res` to `req.log`, and their headers hold credentials. */
const SERIALIZERS = {
  req: (req?: IncomingMessage): object => ({ method: req?.method }),
  res: (res?: ServerResponse): object => ({ statusCode: res?.statusCode }),
};

/** Shedding is the service working as meant, so its 503s are no errors. */
function levelOf(record: RequestRecord): Level {
  if (requestOutcome(record) === 'error') return 'error';
  return record.isAborted || record.refusedBy !== undefined ? 'warn' : 'info';
}

function messageOf(record: RequestRecord): string {
  if (requestOutcome(record) === 'error') return 'request errored';
  if (record.isAborted) return 'request aborted';
  return record.refusedBy === undefined ? 'request completed' : 'request refused';
}

function writeLine(record: Logged): void {
  const line = record[UNWRITTEN];
  if (line === undefined) return;
  const { correlationId, route, path, status, durationMs, refusedBy, hint, logFields } = record;
  const level = levelOf(record);
  const responseTime = Math.round(durationMs * 10) / 10;
  const err = record.error ?? line.res.err;
  const isOrdinary = level === 'info' && (path ?? hint ?? err ?? logFields) === undefined;
  if (isOrdinary && writeOrdinaryLine(line.logger, record, responseTime)) return;
  const fields = { correlationId, route, path, res: { statusCode: status }, responseTime, refusedBy, hint, err };
  line.logger[level](addTraceIds(fields, spanOf(record)), messageOf(record));
}

/** One line for each request, and `req.log`. Every field comes from the record; no header, query or body. */
export function createRequestLog(events: Events, parent: Logger): RequestLog {
  const base = parent.child({}, { serializers: SERIALIZERS });
  // Bindings are serialised as a child is made, so the common methods each keep theirs.
  const byMethod = new Map<string, Logger>();

  function loggerFor(method: string): Logger {
    let logger = byMethod.get(method);
    if (logger !== undefined) return logger;
    logger = base.child({ req: { method } });
    if (methodLabel(method) === method) byMethod.set(method, logger);
    return logger;
  }

  events.on('request', writeLine);
  return (record: Logged, req, res) => {
    // All that `child({})` would give, without its work on bindings.
    const logger: RequestLogger = Object.create(loggerFor(record.method));
    logger[OWN_REQUEST] = record;
    record[UNWRITTEN] = { logger, res };
    req.id ??= record.correlationId;
    req.log ??= logger;
    res.log ??= logger;
    // As after a write past the reply's end. The response may then never finish, so this line is the request's.
    res.on('error', (err) => {
      record[UNWRITTEN] = undefined;
      logger.error({ res, err }, 'request errored');
    });
  };
}
