export { Database, ISOLATION_LEVELS, type TransactionOptions, type TransactionWork } from './database.ts';
export { QueryError } from './errors.ts';
export { PostgresIdempotencyStore } from './idempotency-store.ts';
export type * from './pg-types.ts';
export { controlsTransaction } from './transaction-client.ts';
