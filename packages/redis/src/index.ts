export type { RedisTarget } from './clients.ts';
export { RedisConnection } from './connection.ts';
export { RedisControlStore } from './control-store.ts';
export { RedisIdempotencyStore } from './idempotency-store.ts';
export { RedisLimitStore } from './limit-store.ts';
export { RedisPlaceStore } from './place-store.ts';
