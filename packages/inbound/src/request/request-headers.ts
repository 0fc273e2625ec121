import type { IncomingHttpHeaders } from 'node:http';
import { DEADLINE_HEADER, ENVOY_DEADLINE_HEADER } from '@muruna/core';

/** An incoming ID is the caller's text, and goes on into logs and other services' headers. */
const ACCEPTED_ID = /^[\w.:=+/@-]{1,128}$/;
const MILLISECONDS = /^\d{1,10}$/;

/** The caller's correlation ID, if it sent a safe one. `header` is in lower case. */
export function incomingId(headers: IncomingHttpHeaders, header: string): string | undefined {
  return acceptedId(headers[header] || headers['x-request-id']);
}

export function acceptedId(id: unknown): string | undefined {
  return typeof id === 'string' && ACCEPTED_ID.test(id) ? id : undefined;
}

/** Infinity unless the caller says otherwise. From Envoy, 0 means that there is no timeout. */
export function callerWaitsMs(headers: IncomingHttpHeaders): number {
  const envoyMs = milliseconds(headers[ENVOY_DEADLINE_HEADER]) || Infinity;
  return Math.min(milliseconds(headers[DEADLINE_HEADER]), envoyMs);
}

function milliseconds(value: string | string[] | undefined): number {
  return typeof value === 'string' && MILLISECONDS.test(value) ? Number(value) : Infinity;
}
