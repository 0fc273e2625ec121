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

/** A Cluster of one node is used as one server, because it may not know its own address. */
async function hasOtherNodes(send: Send): Promise<boolean> {
  const ask = (command: string, topic: string): Promise<string> => send(command, [topic]).then(String, () => '');
  if (!(await ask('info', 'cluster')).includes('cluster_enabled:1')) return false;
  return !/^cluster_known_nodes:1\s/m.test(await ask('cluster', 'info'));
}

/** Finds out by experiment, since a proxy does not say what it is. `cluster` needs a client that follows redirects. */
export async function findLayout(send: Send, prefix: string): Promise<KeyGrouping | 'cluster'> {
  try {
    if (await areTogether(send, prefix, TAGS)) return 'any';
  } catch (error) {
    // Only after Redis's own words, because a proxy may answer INFO by closing the connection.
    if (/^(CROSSSLOT|MOVED|CLUSTERDOWN)/.test((error as Error).message) && (await hasOtherNodes(send)))
      return 'cluster';
    // Each proxy has its own words for keys on several shards. Any other fault fails the next experiment too.
  }
  const oneTag = TAGS.map(() => 'a');
  return (await areTogether(send, prefix, oneTag)) ? 'tag' : 'none';
}
