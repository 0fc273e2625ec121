import type { IncomingMessage as Req, ServerResponse as Res } from 'node:http';
import { type Events, type RequestLog, type RequestRecord, requestOutcome } from '@muruna/core';
import type { LevelWithSilent, Logger } from 'pino';
import { type Options, pinoHttp } from 'pino-http';
import { spanOf } from '../tracing/traced.ts';
import { addTraceIds, DEFAULT_FIELDS, ON_THROW, OWN_REQUEST, type RequestLogger } from './logger.ts';
import { maskFields } from './mask-errors.ts';
import { fieldOptions, guarded, loggerOptions, type Report, serialized } from './pino-http-options.ts';

/** pino-http binds the request under this name. It is never written, so that no line has two `req` fields. */
const UNWRITTEN = 'muruna.req';

const SECOND_PINO_HTTP =
  'Your own pino-http runs beside the one in middleware(), so a request may get two log lines. Remove yours, and pass its options as middleware({ pinoHttp }).';

interface Line {
  readonly record: RequestRecord;
  /** `req` and `customProps`, which the request's other lines have too. */
  readonly shared: Record<string, unknown>;
  /** An error of the response itself, as after a write past its end. The request may then never end. */
  failure: Error | undefined;
  isWritten: boolean;
  /** Muruna set `res.err`, and must clear it: another pino-http would log every field of the error. */
  hasSetError: boolean;
}

function summary({ record, failure }: Line): { level?: 'error' | 'warn'; message: string } {
  if (failure || requestOutcome(record) === 'error') return { level: 'error', message: 'request errored' };
  if (record.isAborted) return { level: 'warn', message: 'request aborted' };
  return record.refusedBy ? { level: 'warn', message: 'request refused' } : { message: 'request completed' };
}

/** One line for each request, and `req.log`: pino-http, with Muruna's options and then those in `given`. */
export function createRequestLog(events: Events, service: string, ours: Logger, given: Options = {}): RequestLog {
  const reported = new Set<string>();
  const report: Report = (name, error) => {
    if (!reported.has(name)) events.emit('warning', { message: `The request log's ${name} threw.`, error });
    reported.add(name);
  };
  const theirs = guarded(given, report);
  const { useLevel = 'info', customProps, customReceivedMessage, customReceivedObject } = theirs;
  const { quietReqLogger, quietResLogger } = theirs;
  const autoLogging = typeof theirs.autoLogging === 'object' ? guarded(theirs.autoLogging, report) : theirs.autoLogging;
  const base = loggerOptions(service, ours, theirs);
  const { keys, serializers, describeRequest, hasResponseSerializer } = fieldOptions(base.logger, theirs, report);

  const LINE = Symbol('muruna.line');
  const lineOf = (res: Res): Line => (res as Res & { [LINE]: Line })[LINE];
  const timeOf = (res: Res): number => Math.round(lineOf(res).record.durationMs * 10) / 10;

  /** Adds `customProps`. pino-http would write them twice, and fails on a logger from another copy of pino. */
  function addProps(req: Req, res: Res): void {
    const props = typeof customProps === 'function' ? customProps(req, res) : customProps;
    if (props) Object.assign(lineOf(res).shared, maskFields(http.logger, props));
  }

  /** Every pino-http adds its logger to `req.allLogs`. Those of Muruna's instances have `OWN_REQUEST`. */
  function reportSecondPinoHttp({ allLogs }: Req): void {
    if (allLogs.length === 1 || reported.has(SECOND_PINO_HTTP) || allLogs.every((log) => OWN_REQUEST in log)) return;
    reported.add(SECOND_PINO_HTTP);
    events.emit('warning', { message: SECOND_PINO_HTTP });
  }

  /** pino-http calls this first. It then uses its error hooks if `res.err` is set, and ends with the message. */
  function levelOf(req: Req, res: Res, failure?: Error): LevelWithSilent {
    const line = lineOf(res);
    const { record } = line;
    if (line.isWritten || (record.isIgnored && failure === undefined)) return 'silent';
    line.failure = failure;
    line.isWritten = record.status !== 0 || failure !== undefined;
    if (line.isWritten) addProps(req, res);
    if (line.isWritten) reportSecondPinoHttp(req);
    const { level = useLevel } = summary(line);
    const error = res.err ?? (level === 'error' ? (record.error as Error | undefined) : undefined);
    const chosen = theirs.customLogLevel?.(req, res, failure ?? error) ?? level;
    line.hasSetError = chosen !== 'silent' && error !== undefined && error !== res.err;
    if (line.hasSetError) res.err = error;
    return chosen;
  }

  function errorMessageOf(req: Req, res: Res, error: Error): string {
    const message = theirs.customErrorMessage?.(req, res, error) ?? summary(lineOf(res)).message;
    if (lineOf(res).hasSetError) res.err = undefined;
    return message;
  }

  function fieldsOf(res: Res): object {
    const { record, failure } = lineOf(res);
    const { route, operation, path, status, refusedBy, hint, error } = record;
    const fields: Record<string, unknown> = { route, operation, path, refusedBy, hint };
    fields[keys.res] = hasResponseSerializer ? res : serialized({ statusCode: status || res.statusCode });
    fields[keys.responseTime] = status === 0 ? undefined : timeOf(res);
    fields[keys.err] = failure ?? error ?? res.err;
    return addTraceIds(fields, spanOf(record));
  }

  const objectOf = (req: Req, res: Res): object =>
    theirs.customSuccessObject?.(req, res, fieldsOf(res)) ?? fieldsOf(res);
  const messageOf = (req: Req, res: Res): string =>
    theirs.customSuccessMessage?.(req, res, timeOf(res)) ?? summary(lineOf(res)).message;
  const http = pinoHttp({
    ...base,
    autoLogging,
    quietReqLogger,
    quietResLogger,
    serializers: { ...serializers, [UNWRITTEN]: (): void => undefined },
    wrapSerializers: false,
    customAttributeKeys: { req: UNWRITTEN, reqId: theirs.customAttributeKeys?.reqId },
    customLogLevel: levelOf,
    customReceivedMessage,
    customReceivedObject:
      (customReceivedMessage ?? customReceivedObject) &&
      ((req, res): object => ({ ...(!quietReqLogger && lineOf(res).shared), ...customReceivedObject?.(req, res) })),
    customSuccessObject: objectOf,
    customSuccessMessage: messageOf,
    customErrorObject: (req, res, error) => theirs.customErrorObject?.(req, res, error, fieldsOf(res)) ?? fieldsOf(res),
    customErrorMessage: errorMessageOf,
  });
  (http.logger as RequestLogger)[ON_THROW] = (error) => report('logger', error);

  /** Writes the line when the caller disconnected before `middleware()`, since pino-http then gets no event. */
  function writeLate(req: Req, res: Res, logger: Logger): void {
    if (autoLogging === false || (autoLogging !== true && autoLogging?.ignore?.(req))) return;
    logger[levelOf(req, res)]?.(objectOf(req, res), messageOf(req, res));
  }

  return {
    idFor: (req, res) => theirs.genReqId?.(req, res),
    start(record, req, res): void {
      req.id ??= record.correlationId;
      const shared = { [keys.req]: describeRequest(req) };
      (res as Res & { [LINE]: Line })[LINE] = {
        record,
        shared,
        failure: undefined,
        isWritten: false,
        hasSetError: false,
      };
      addProps(req, res);
      http(req, res);
      const [forRequest, forResponse] = [req.allLogs.at(-1), res.allLogs.at(-1)] as [RequestLogger, RequestLogger];
      forRequest[OWN_REQUEST] = record;
      if (!quietReqLogger) forRequest[DEFAULT_FIELDS] = shared;
      if (!quietResLogger) forResponse[DEFAULT_FIELDS] = shared;
      if (res.closed) process.nextTick(writeLate, req, res, forResponse);
    },
  };
}
