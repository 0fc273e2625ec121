import { OUTAGE_HEADER, type RequestRecord } from '@muruna/core';
import type { Response } from 'express';
import { CLIENT_CLOSED_REQUEST, exchangeOf } from '../request/exchange.ts';
import { sendProblem } from './problem.ts';

type Refuser = RequestRecord['refusedBy'];

/** Notes which guard answered in the handler's place. */
export function markRefused(res: Response, refuser: Refuser): void {
  exchangeOf(res).refusedBy = refuser;
}

/** Ends a request whose caller left while a guard held it, so that whatever waits for its reply learns of that. */
export function dropAbandoned(res: Response, refuser: Refuser): void {
  markRefused(res, refuser);
  if (!res.headersSent) res.statusCode = CLIENT_CLOSED_REQUEST;
  res.end();
}

/** Answers a request whose deadline passed before its handler could start. */
export function refuseExpired(res: Response, refuser: Refuser): void {
  markRefused(res, refuser);
  res.setHeader(OUTAGE_HEADER, 'false');
  sendProblem(res, { status: 504, code: 'TIMEOUT', detail: "The request's deadline passed before it could start." });
}
