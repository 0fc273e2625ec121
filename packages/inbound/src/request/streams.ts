import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

/** These streams normally end only when the caller disconnects. */
const ENDLESS = /^(?:text\/event-stream|multipart\/x-mixed-replace)/i;
const RECORD_BY_RECORD = /^application\/(?:x-ndjson|ndjson|jsonl|json-seq)/i;

/** How long such a reply lasts says nothing of the service's speed. */
export function isStream(res: ServerResponse): boolean {
  const type = typeSent(res);
  return ENDLESS.test(type) || RECORD_BY_RECORD.test(type);
}

export function isEndless(res: ServerResponse): boolean {
  return ENDLESS.test(typeSent(res));
}

/** Node.js does not keep the headers given to `writeHead` unless another was set before, so `Accept` stands in. */
function typeSent(res: ServerResponse): string {
  if (!res.headersSent) return '';
  return (res.getHeader?.('content-type') ??
    (res.getHeaderNames?.().length === 0 ? res.req.headers.accept : '')) as string;
}

/** The reader closed an endless stream. A stream that this side destroyed, or any other that was cut, did not end well. */
export function wasLeftByReader(res: ServerResponse, socket: Socket): boolean {
  const isClosedByPeer = !res.errored && (socket.readableEnded || Boolean(socket.errored));
  return isClosedByPeer && isEndless(res);
}
