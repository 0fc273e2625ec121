import { hash } from 'node:crypto';

/**
 * Every script starts by reading Redis's clock, and does nothing if it is past the time in ARGV[1]. A Redis that was
 * frozen runs what was waiting in its sockets when it thaws, long after those requests were answered without it.
 */
const PRELUDE = `
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local stamp = struct.pack('<d', now)
if now > tonumber(ARGV[1]) then return { stamp } end
`;

/** A Lua function body that sees `now` in milliseconds, has its arguments from ARGV[2], and returns a value. */
export class Script {
  readonly source: string;
  readonly sha: string;

  constructor(body: string) {
    this.source = `${PRELUDE}local function run()\n${body}\nend\nreturn { stamp, run() }`;
    this.sha = hash('sha1', this.source);
  }
}

export type Argument = string | number | Buffer;

export interface ScriptResult<T> {
  /** Redis's time when the script ran. */
  readonly now: number;
  readonly value: T;
}
