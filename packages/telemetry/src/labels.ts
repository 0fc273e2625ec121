import { type AttemptRecord, MurunaError } from '@muruna/core';

const KNOWN_METHODS = new Set(['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'CONNECT', 'OPTIONS', 'TRACE', 'PATCH']);

/** A caller chooses the method, so unknown ones share a label. */
export function methodLabel(method: string): string {
  return KNOWN_METHODS.has(method) ? method : '_OTHER';
}

/** A method as the start of a span's name. */
export function spanMethod(method: string): string {
  return KNOWN_METHODS.has(method) ? method : 'HTTP';
}

/** One of a fixed set of words for what went wrong. */
export function errorLabel(error: unknown): string {
  return error instanceof MurunaError ? error.code : '_OTHER';
}

/** OpenTelemetry's `error.type`: a status from 400 up, an error's code, or empty when nothing went wrong. */
export function attemptErrorLabel({ http, error }: AttemptRecord): string {
  if (http?.status !== undefined && http.status >= 400) return String(http.status);
  return error === undefined ? '' : errorLabel(error);
}
