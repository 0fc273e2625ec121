import { Queue } from 'bullmq';
import { createResilience } from 'muruna';
import pg from 'pg';
import { required } from './environment.ts';
import { RECEIPTS, type Receipt } from './receipts.ts';

/** Every error of this API has this shape. */
export function errorBody(code: string, message: string): object {
  return { error: { code, message } };
}

export const resilience = createResilience({
  service: 'paid-api',
  redis: required('REDIS_URL'),
  formatProblem: ({ code, detail }) => errorBody(code, detail),
});

export const pool = new pg.Pool({ connectionString: required('DATABASE_URL'), connectionTimeoutMillis: 5000 });
export const db = resilience.postgres({ name: 'db', pool, timeoutMs: 5000 });

export const receipts = new Queue<Receipt>(RECEIPTS, {
  connection: { url: required('REDIS_URL') },
  defaultJobOptions: { attempts: 5, backoff: { type: 'exponential', delay: 1000 } },
});
/** BullMQ waits for as long as Redis is down. */
export const queuePolicy = resilience.policy({ name: 'queue', timeoutMs: 3000 });
