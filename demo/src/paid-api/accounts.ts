import { createHash } from 'node:crypto';
import type { Request, RequestHandler } from 'express';
import { addLogFields } from 'muruna';
import { db, errorBody } from './services.ts';

export const PLANS = {
  free: { requestsPerMinute: 10, tokensPerDay: 1000, atOnce: 1 },
  pro: { requestsPerMinute: 600, tokensPerDay: 1_000_000, atOnce: 10 },
};

interface Account {
  id: string;
  plan: keyof typeof PLANS;
}

const accountOf = (req: Request): Account => req.res?.locals.account;
export const accountId = (req: Request): string => accountOf(req).id;
export const planOf = (req: Request): typeof PLANS.free => PLANS[accountOf(req).plan];

export const authenticate: RequestHandler = async (req, res, next) => {
  const keyHash = createHash('sha256')
    .update(req.get('x-api-key') ?? '')
    .digest();
  const found = await db.query<Account>('select id, plan from accounts where key_hash = $1', [keyHash], {
    access: 'read',
  });
  const [account] = found.rows;
  if (account === undefined) return void res.status(401).json(errorBody('UNKNOWN_KEY', 'Send your X-Api-Key.'));
  res.locals.account = account;
  addLogFields({ account: account.id, plan: account.plan });
  next();
};
