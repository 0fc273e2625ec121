import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import {
  type AuditEntry,
  type ControlStore,
  type InstanceReport,
  KEEP_ABSENT_MS,
  MAX_AUDIT_ENTRIES,
  type Member,
  type OverrideRecord,
  type SharedRecords,
  type Signals,
  systemClock,
} from '@muruna/core';
import type { RedisConnection } from './connection.ts';
import { type Argument, Script } from './script.ts';

/** The format version of members and reports. An entry of another version is ignored. */
const VERSION = 1;

/** Renewed by every change, and longer than any override. */
const KEEP_MS = 90 * 86_400_000;

/** Renewed by every exchange, which each instance makes every few minutes. */
const KEEP_MEMBERS_MS = 3_600_000;

const MAX_CLEARS = 100;
const REPORTS_PER_BATCH = 50;

/** Signals are fields of the overrides' hash, so that they are lost with it. */
const SIGNAL = '#v1:';

const EXCHANGE = new Script(`
local overrides, audit, clears, members = unpack(KEYS)
local function read(text)
  local isJson, record = pcall(cjson.decode, text)
  return isJson and type(record) == 'table' and type(record.path) == 'string' and type(record.id) == 'string' and
    type(record.stamp) == 'number' and type(record.keepUntil) == 'number' and record
end
local isChanged = false
for index = 3, #ARGV do
  local record = cjson.decode(ARGV[index])
  local stored = record.action ~= 'clear' and redis.call('HGET', overrides, record.path)
  local other = stored and read(stored)
  -- IDs are compared as numbers, because Lua compares strings by the server's locale.
  local isLater = not other or record.stamp > other.stamp or
    (record.stamp == other.stamp and tonumber(record.id, 16) > tonumber(other.id, 16))
  -- A change that lost to a later one was still made.
  if isLater or (record.action ~= 'expire' and record.stamp ~= other.stamp) then
    redis.call('LPUSH', audit, ARGV[index])
  end
  if record.action == 'clear' then
    redis.call('LPUSH', clears, ARGV[index])
    redis.call('LTRIM', clears, 0, ${MAX_CLEARS - 1})
    redis.call('PEXPIRE', clears, ${KEEP_ABSENT_MS})
  elseif isLater then
    redis.call('HSET', overrides, record.path, ARGV[index])
  end
  isChanged = isChanged or isLater
end
if #ARGV > 2 then
  redis.call('LTRIM', audit, 0, ${MAX_AUDIT_ENTRIES - 1})
  redis.call('PEXPIRE', audit, ${KEEP_MS})
end
local records, fields, revision = redis.call('LRANGE', clears, 0, -1), redis.call('HGETALL', overrides)
for index = 1, #fields, 2 do
  local name, text = fields[index], fields[index + 1]
  local record = read(text)
  if name == '${SIGNAL}revision' then
    revision = tonumber(text)
  elseif record and record.keepUntil > tonumber(ARGV[2]) then
    records[#records + 1] = text
  elseif name:sub(1, 1) ~= '#' then
    redis.call('HDEL', overrides, name)
  end
end
if isChanged or not revision then
  -- In microseconds, so that it still grows after it was lost.
  revision = math.max((revision or 0) + 1, math.floor(now * 1000))
  redis.call('HSET', overrides, '${SIGNAL}revision', string.format('%.0f', revision))
  redis.call('PEXPIRE', overrides, ${KEEP_MS})
end
redis.call('PEXPIRE', members, ${KEEP_MEMBERS_MS})
return { string.format('%.0f', revision), records }
`);

const compress = promisify(gzip);
const decompress = promisify(gunzip);

/** Undefined for text that is not JSON, which must not hide what lies beside it. */
function parse<T>(json: Buffer | null | undefined): T | undefined {
  try {
    return JSON.parse(String(json)) ?? undefined;
  } catch {
    return undefined;
  }
}

function unwrap<T>(json: Buffer | undefined): T | undefined {
  const stored = parse<{ version: number; value: T }>(json);
  return stored?.version === VERSION ? stored.value : undefined;
}

function wrap(value: object): string {
  return JSON.stringify({ version: VERSION, value });
}

/** All but `exchange` use plain commands, because a script costs Redis at least three. */
export class RedisControlStore implements ControlStore {
  readonly #connection: RedisConnection;
  #clockOffsetMs = systemClock.epochMs() - systemClock.now();

  constructor(connection: RedisConnection) {
    this.#connection = connection;
  }

  now(): number {
    return Math.round(systemClock.now() + this.#clockOffsetMs);
  }

  async signals(): Promise<Signals> {
    const fields = ['revision', 'reportsWanted', 'topWanted', 'fleetSize'].map((name) => SIGNAL + name);
    const [revision, reportsWanted, topWanted, fleetSize] = await this.#send<(Buffer | null)[]>(
      'hmget',
      'overrides',
      fields,
    );
    return {
      revision: Number(revision?.toString()) || undefined,
      reportsWanted: reportsWanted?.toString(),
      topWanted: Number(topWanted?.toString()) || undefined,
      fleetSize: Number(fleetSize?.toString()) || undefined,
    };
  }

  async signal(name: string, value: string | number): Promise<void> {
    await this.#send('hset', 'overrides', [SIGNAL + name, value]);
  }

  async exchange(records: readonly OverrideRecord[], now: number): Promise<SharedRecords> {
    const keys = ['overrides', 'audit', 'clears', 'members'].map((name) => this.#key(name));
    const args = [now, ...records.map((record) => JSON.stringify(record))];
    const sentAt = systemClock.now();
    const reply = await this.#connection.control.run<[Buffer, Buffer[]]>(EXCHANGE, keys, args);
    // Redis read its clock between the send and the reply. An offset that fits is kept, so a slow reply does no harm.
    this.#clockOffsetMs = Math.min(Math.max(this.#clockOffsetMs, reply.now - systemClock.now()), reply.now - sentAt);
    const [revision, texts] = reply.value;
    return {
      revision: Number(revision.toString()),
      records: texts.flatMap((text) => parse<OverrideRecord>(text) ?? []),
    };
  }

  async publish(member: Member, report: InstanceReport): Promise<void> {
    const compressed = await compress(wrap(report));
    const [, added] = await Promise.all([
      this.#send('set', `report:${member.id}`, [compressed, 'PX', KEEP_ABSENT_MS]),
      this.#send('hset', 'members', [member.id, wrap(member)]),
    ]);
    if (added) await this.#send('pexpire', 'members', [KEEP_MEMBERS_MS]);
  }

  async members(): Promise<Member[]> {
    return (await this.#send<Buffer[]>('hvals', 'members', [])).flatMap((text) => unwrap<Member>(text) ?? []);
  }

  async forget(members: readonly Member[]): Promise<void> {
    const ids = members.map(({ id }) => id);
    await this.#send('hdel', 'members', ids);
  }

  async reports(members: readonly Member[]): Promise<Map<string, InstanceReport>> {
    const reports = new Map<string, InstanceReport>();
    for (let start = 0; start < members.length; start += REPORTS_PER_BATCH) {
      const batch = members.slice(start, start + REPORTS_PER_BATCH);
      for (const report of await Promise.all(batch.map((member) => this.#report(member))))
        if (report !== undefined) reports.set(report.id, report);
    }
    return reports;
  }

  async audit(): Promise<AuditEntry[]> {
    return (await this.#send<Buffer[]>('lrange', 'audit', [0, -1])).flatMap((text) => parse<AuditEntry>(text) ?? []);
  }

  async #report({ id }: Member): Promise<InstanceReport | undefined> {
    const compressed = await this.#send<Buffer | null>('get', `report:${id}`, []);
    return compressed === null ? undefined : unwrap(await decompress(compressed).catch(() => undefined));
  }

  #send<T>(command: string, name: string, args: Argument[]): Promise<T> {
    return this.#connection.control.send<T>(command, this.#key(name), args);
  }

  #key(name: string): string {
    return `${this.#connection.keys.prefix}{control}:${name}`;
  }
}
