import {
  type AuditEntry,
  type ControlStore,
  type InstanceReport,
  MAX_AUDIT_ENTRIES,
  MAX_INSTANCES,
  type OverrideRecord,
} from '@muruna/core';
import type { RedisConnection } from './connection.ts';
import { type Argument, Script } from './script.ts';

/** Renewed by every change, and longer than any override. */
const KEEP_MS = 90 * 86_400_000;

/** An instance that has not reported for this long is taken to be gone. */
const REPORT_LIFE_MS = 5000;

// A field that is no record is dropped: a script that kept failing would open the breaker that rate limits share.
const EXCHANGE = new Script(`
local function read(text)
  local isJson, record = pcall(cjson.decode, text)
  return isJson and type(record) == 'table' and type(record.path) == 'string' and type(record.id) == 'string' and
    type(record.stamp) == 'number' and type(record.keepUntil) == 'number' and record
end
for index = 3, #ARGV do
  local record = cjson.decode(ARGV[index])
  local stored = record.action ~= 'clear' and redis.call('HGET', KEYS[1], record.path)
  local other = stored and read(stored)
  -- IDs are compared as numbers, because Lua compares strings by the server's locale.
  local isLater = not other or record.stamp > other.stamp or
    (record.stamp == other.stamp and tonumber(record.id, 16) > tonumber(other.id, 16))
  if isLater then
    redis.call('LPUSH', KEYS[2], ARGV[index])
    if record.action ~= 'clear' then redis.call('HSET', KEYS[1], record.path, ARGV[index]) end
  end
end
if #ARGV > 2 then
  redis.call('LTRIM', KEYS[2], 0, ${MAX_AUDIT_ENTRIES - 1})
  redis.call('PEXPIRE', KEYS[1], ${KEEP_MS})
  redis.call('PEXPIRE', KEYS[2], ${KEEP_MS})
end
local records, fields = {}, redis.call('HGETALL', KEYS[1])
for index = 1, #fields, 2 do
  local record = read(fields[index + 1])
  if record and record.keepUntil > tonumber(ARGV[2]) then
    records[#records + 1] = fields[index + 1]
  else
    redis.call('HDEL', KEYS[1], fields[index])
  end
end
return records
`);

// Reports are large, so their times are kept in a hash of their own, which is cheap to sweep.
const PUBLISH = new Script(`
local live, seen = {}, redis.call('HGETALL', KEYS[2])
for index = 1, #seen, 2 do
  if tonumber(seen[index + 1]) + ${REPORT_LIFE_MS} < now then
    redis.call('HDEL', KEYS[1], seen[index])
    redis.call('HDEL', KEYS[2], seen[index])
  else
    live[#live + 1] = seen[index]
  end
end
if redis.call('HLEN', KEYS[2]) >= ${MAX_INSTANCES} and not redis.call('HGET', KEYS[2], ARGV[2]) then return live end
redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
redis.call('HSET', KEYS[2], ARGV[2], math.floor(now))
redis.call('PEXPIRE', KEYS[1], ${REPORT_LIFE_MS})
redis.call('PEXPIRE', KEYS[2], ${REPORT_LIFE_MS})
return live
`);

const WITHDRAW = new Script(`return redis.call('HDEL', KEYS[1], ARGV[2]) + redis.call('HDEL', KEYS[2], ARGV[2])`);
const REPORTS = new Script(`return redis.call('HVALS', KEYS[1])`);
const AUDIT = new Script(`return redis.call('LRANGE', KEYS[1], 0, -1)`);

export class RedisControlStore implements ControlStore {
  readonly #connection: RedisConnection;

  constructor(connection: RedisConnection) {
    this.#connection = connection;
  }

  exchange(records: readonly OverrideRecord[], now: number): Promise<OverrideRecord[]> {
    const texts = records.map((record) => JSON.stringify(record));
    return this.#read(EXCHANGE, ['overrides', 'audit'], [now, ...texts]);
  }

  async publish(report: InstanceReport): Promise<string[]> {
    const ids = await this.#run<Buffer[]>(PUBLISH, ['reports', 'seen'], [report.id, JSON.stringify(report)]);
    return ids.map(String);
  }

  async withdraw(instanceId: string): Promise<void> {
    await this.#run(WITHDRAW, ['reports', 'seen'], [instanceId]);
  }

  reports(): Promise<InstanceReport[]> {
    return this.#read(REPORTS, ['reports'], []);
  }

  audit(): Promise<AuditEntry[]> {
    return this.#read(AUDIT, ['audit'], []);
  }

  async #read<T>(script: Script, names: string[], args: Argument[]): Promise<T[]> {
    return (await this.#run<Buffer[]>(script, names, args)).map((json) => JSON.parse(json.toString()));
  }

  async #run<T>(script: Script, names: string[], args: Argument[]): Promise<T> {
    const keys = names.map((name) => `${this.#connection.keys.prefix}{control}:${name}`);
    return (await this.#connection.control.run<T>(script, keys, args)).value;
  }
}
