import { STATUS_CODES } from 'node:http';
import type { Response } from 'express';

/** Answers with problem details. */
export function refuse(res: Response, status: number, detail: string): void {
  const problem = { type: 'about:blank', title: STATUS_CODES[status], status, detail };
  res.status(status).type('application/problem+json').json(problem);
}
