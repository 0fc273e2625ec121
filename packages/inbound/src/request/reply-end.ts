import type { Response } from 'express';
import { exchangeOf } from './exchange.ts';

export function beforeEnd(res: Response, listener: () => void): void {
  exchangeOf(res).beforeEnd(listener);
}

export function finishAfter(res: Response, work: Promise<unknown> | undefined): void {
  exchangeOf(res).finishAfter(work);
}
