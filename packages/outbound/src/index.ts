export { createClient } from './client.ts';
export { guardAgent } from './guards/agent.ts';
export { type AxiosLike, guardAxios } from './guards/axios.ts';
export { guardFetch } from './guards/fetch.ts';
export { CONNECTION_OPTIONS, type ConnectionOptions, TLS_OPTIONS } from './options.ts';
export type * from './types.ts';
export { Upstream } from './upstream.ts';
export { watchHosts } from './watched-hosts.ts';
export { watchWrites } from './watched-writes.ts';
