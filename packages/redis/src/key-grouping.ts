import { randomUUID } from 'node:crypto';
import type { Argument } from './script.ts';

/** Which keys are on one server, and so may share a script call: any, those with one hash tag, or none. */
export type KeyGrouping = 'any' | 'tag' | 'none';

export const IGNORES_HASH_TAGS =
  'The proxy in front of Redis ignores hash tags, so overrides and status cannot be shared, and blockMs has no effect. In twemproxy, set hash_tag: "{}".';

/** Every first character of a digest. */
const TAGS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'];

const WRITE_ALL = `for _, key in ipairs(KEYS) do redis.call('SET', key, '', 'PX', 10000) end`;

type Send = (command: string, args: Argument[]) => Promise<unknown>;

/** A proxy sends a whole script to its first key's shard and reports no error, but sends each key of a DEL to its own. */
async function areTogether(send: Send, prefix: string, tags: string[]): Promise<boolean> {
  const id = randomUUID();
  const keys = tags.map((tag, index) => `${prefix}{${tag}}${index}:${id}`);
  await send('eval', [WRITE_ALL, keys.length, ...keys]);
  return (await send('del', keys)) === keys.length;
}

/** Finds out by experiment, since a proxy does not say what it is. `cluster` needs a client that follows redirects. */
export async function findLayout(send: Send, prefix: string): Promise<KeyGrouping | 'cluster'> {
  try {
    if (await areTogether(send, prefix, TAGS)) return 'any';
  } catch (error) {
    if (!/^(CROSSSLOT|MOVED|CLUSTERDOWN)/.test((error as Error).message)) throw error;
    // Not asked sooner, because twemproxy answers INFO by closing the connection.
    const info = await send('info', ['cluster']).then(String, () => '');
    if (info.includes('cluster_enabled:1')) return 'cluster';
  }
  const oneTag = TAGS.map(() => 'a');
  return (await areTogether(send, prefix, oneTag)) ? 'tag' : 'none';
}
