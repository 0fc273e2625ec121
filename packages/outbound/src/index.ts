export { createClient } from './client.ts';
export { CONNECTION_OPTIONS, type ConnectionOptions, TLS_OPTIONS } from './options.ts';
export type * from './types.ts';
export { Upstream } from './upstream.ts';
export { watchHosts } from './watched-hosts.ts';
export { watchWrites } from './watched-writes.ts';
