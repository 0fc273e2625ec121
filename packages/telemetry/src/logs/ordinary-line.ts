import type { RequestRecord } from '@muruna/core';
import { type Logger, symbols } from 'pino';
import { registeredProviders } from '../sdk.ts';
import { StandardOutput } from './standard-output.ts';

const NEEDS_NO_ESCAPE = /^[\w/:.*{}-]*$/;

let latestAt = 0;
let latestStart = '';

/** Turning a time into text is slow, and a busy process writes many lines in one millisecond. */
function startOfLine(): string {
  const at = Date.now();
  if (at !== latestAt) latestStart = `{"level":30,"time":${at}`;
  latestAt = at;
  return latestStart;
}

function quoted(text: string): string {
  return NEEDS_NO_ESCAPE.test(text) ? `"${text}"` : JSON.stringify(text);
}

/**
 * Writes what pino would for a completed request that has only the usual fields, at a fraction of the cost. Returns
 * false where something else could shape the line: the application's logger, a terminal, or an SDK's instrumentation.
 */
export function writeOrdinaryLine(logger: Logger, record: RequestRecord, responseTime: number): boolean {
  const internals = logger as unknown as Record<symbol, unknown>;
  const output = internals[symbols.streamSym];
  if (!(output instanceof StandardOutput) || output.isForPerson || registeredProviders() !== undefined) return false;
  if (logger.levelVal > 30) return true;
  // An ID's alphabet has nothing that JSON escapes.
  const id = `"correlationId":"${record.correlationId}"`;
  const route = record.route === undefined ? '' : `,"route":${quoted(record.route)}`;
  const result = `"res":{"statusCode":${Number(record.status) || 0}},"responseTime":${responseTime}`;
  output.write(
    `${startOfLine()}${internals[symbols.chindingsSym]},${id}${route},${result},"msg":"request completed"}\n`,
  );
  return true;
}
