export { createClient } from './client.ts';
export type * from './types.ts';
export { Upstream } from './upstream.ts';
export { watchWrites } from './watched-writes.ts';
