import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { clearTimeout, setTimeout } from '@muruna/core';

export interface ReceivedRequest {
  readonly method: string;
  /** The path and query. */
  readonly url: string;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly body: string;
  /** Resolves when the exchange is over: true if the client hung up before the whole reply was sent. */
  readonly aborted: Promise<boolean>;
}

export interface Reply {
  /** Default 200. */
  status?: number;
  headers?: OutgoingHttpHeaders;
  json?: unknown;
  body?: string | Uint8Array;
  /** Seconds, or an HTTP date. */
  retryAfter?: number | string;
  /** Real milliseconds to wait before replying. */
  delayMs?: number;
}

/**
 * What to do with one request. A number is a bare status. `stall` never answers, `stall-body` stops halfway through
 * the body, and `reset` drops the connection. A function answers by itself.
 */
export type Step =
  Reply | number | 'stall' | 'stall-body' | 'reset' | ((request: ReceivedRequest, res: ServerResponse) => void);

const NAMED_STEPS: Record<Extract<Step, string>, (res: ServerResponse) => void> = {
  stall: () => undefined,
  'stall-body': (res) => res.writeHead(200, { 'content-type': 'application/json' }).write('{'),
  reset: (res) => res.socket?.resetAndDestroy(),
};

const REPLY_FIELDS = ['status', 'headers', 'json', 'body', 'retryAfter', 'delayMs'];

export function checkStep(step: Step): Step {
  if (typeof step === 'string' && !Object.hasOwn(NAMED_STEPS, step)) {
    throw new TypeError(`There is no step called "${step}". Use one of: ${Object.keys(NAMED_STEPS).join(', ')}.`);
  }
  if (typeof step !== 'number' && typeof step !== 'object') return step;
  const reply = typeof step === 'number' ? { status: step } : step;
  const stray = Object.keys(reply).find((field) => !REPLY_FIELDS.includes(field));
  if (stray !== undefined) throw new TypeError(`A reply has no "${stray}". Use: ${REPLY_FIELDS.join(', ')}.`);
  const { status = 200 } = reply;
  if (!Number.isInteger(status) || status < 200 || status > 999) {
    throw new TypeError(`A reply's status must be from 200 to 999, not ${status}.`);
  }
  return step;
}

export function play(step: Step, request: ReceivedRequest, res: ServerResponse): void {
  if (typeof step === 'function') step(request, res);
  else if (typeof step === 'string') NAMED_STEPS[step](res);
  else if (typeof step === 'number') send({ status: step }, res);
  else if (step.delayMs === undefined) send(step, res);
  else {
    const timer = setTimeout(() => send(step, res), step.delayMs);
    res.on('close', () => clearTimeout(timer));
  }
}

function send({ status = 200, headers, json, body, retryAfter }: Reply, res: ServerResponse): void {
  if (json !== undefined) res.setHeader('content-type', 'application/json');
  else if (typeof body === 'string') res.setHeader('content-type', 'text/plain; charset=utf-8');
  if (retryAfter !== undefined) res.setHeader('retry-after', retryAfter);
  res.writeHead(status, headers).end(json === undefined ? body : JSON.stringify(json));
}
