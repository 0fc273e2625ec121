export { Database, ISOLATION_LEVELS, type TransactionOptions, type TransactionWork } from './database.ts';
export { QueryError, withCallerStack } from './errors.ts';
export { PostgresIdempotencyStore } from './idempotency-store.ts';
export { isNative } from './limited-read.ts';
export type * from './pg-types.ts';
export { controlsTransaction } from './transaction-client.ts';
