import { currentRequest } from '@muruna/core';

const MAX_FIELDS = 100;

/** The names that lines already use. An added field with such a name gets `_` in front. */
const TAKEN = new Set([
  ...['level', 'time', 'msg', 'pid', 'hostname', 'service', 'correlationId', 'trace_id', 'span_id', '__proto__'],
  ...['req', 'res', 'err', 'route', 'path', 'responseTime', 'refusedBy', 'hint', 'droppedLogFields'],
]);

/** Adds fields to every later line of this request or job, its own line included. Elsewhere it does nothing. */
export function addLogFields(fields: object): void {
  const request = currentRequest();
  if (request === undefined) return;
  const all = { ...request.logFields };
  let count = Object.keys(all).length;
  for (const [given, value] of Object.entries(fields ?? {})) {
    const name = TAKEN.has(given) ? `_${given}` : given;
    if (Object.hasOwn(all, name) || ++count <= MAX_FIELDS) all[name] = value;
    else all.droppedLogFields = Number(all.droppedLogFields ?? 0) + 1;
  }
  request.logFields = all;
}
