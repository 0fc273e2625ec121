import { type ChangeRequest, ConfigError, type CountRequest } from '@muruna/core';
import { z } from 'zod';
import { checkSettings, isGroup } from '../settings/check.ts';
import { amount, duration, flag, group, oneOf, share } from '../settings/fields.ts';
import { suggestion } from '../settings/nearest.ts';

const MAX_FOR_MS = 30 * 86_400_000;
const MAX_SETTINGS = 50;

/** Half of a surrogate pair is refused, because Redis's JSON reader would refuse it later. */
function text(max: number): z.ZodType {
  const error = `text of at most ${max} characters`;
  return z
    .string({ error })
    .max(max, { error })
    .regex(/^\P{Cs}*$/u, { error });
}

const name = text(200);
const client = text(4096).refine((given) => given !== '', { error: 'an address, a key or an ID from top' });
const attribution = { who: text(100), reason: text(500) };
const settings = z.custom(
  (value) => isGroup(value) && Object.keys(value).length > 0 && Object.keys(value).length <= MAX_SETTINGS,
  { error: `an object of 1 to ${MAX_SETTINGS} paths and their values` },
);

function command(required: Record<string, z.ZodType>, optional: Record<string, z.ZodType> = {}): z.ZodType {
  return group({ command: z.string(), forMs: duration(1, MAX_FOR_MS), ...attribution, ...optional }).extend(required);
}

const COMMANDS = new Map<unknown, z.ZodType>([
  ['set', command({ settings })],
  ['breaker', command({ name, mode: oneOf('open', 'close', 'auto') }, { endpoint: text(500), replica: text(500) })],
  ['limit', command({ name, limit: amount() }, { client })],
  ['scale', command({ name, scale: amount() })],
  ['retries', command({ name, enabled: flag() })],
  ['feature', command({ name, enabled: flag() })],
  [
    'fault',
    command({ name, fault: z.custom((value) => value === false || isGroup(value), { error: 'an object, or false' }) }),
  ],
  ['route', command({ name: text(500), enabled: flag() }, { share: share() })],
  ['drain', command({ name: text(300) })],
  ['undo', command({}, { id: text(700), all: flag() })],
]);

const COUNT = group({ ...attribution, clear: flag() }).extend({ limit: name, client });
const TOP = group(attribution).extend({ limit: name });

export function readChangeRequest(body: unknown): ChangeRequest {
  const word = isGroup(body) ? body.command : undefined;
  const schema = COMMANDS.get(word);
  if (schema === undefined) {
    const hint = suggestion(typeof word === 'string' ? word : '', [...COMMANDS.keys()] as string[]);
    throw new ConfigError(`The body must be JSON with a known command. ${hint}`);
  }
  checkSettings(String(word), schema, body);
  const request = body as ChangeRequest;
  if (request.command === 'undo' && request.all && request.id !== undefined)
    throw new ConfigError('undo: give an id or all, not both.');
  return request;
}

/** Gives the limit's name. */
export function readTopRequest(body: unknown): string {
  checkSettings('top', TOP, body);
  return (body as { limit: string }).limit;
}

export function readCountRequest(body: unknown): CountRequest {
  checkSettings('count', COUNT, body);
  return body as CountRequest;
}
