import { hostname, userInfo } from 'node:os';
import type { Command } from 'commander';
import { EXIT, Failure } from './failure.ts';
import { causeOf, parseAddress, readJson } from './http.ts';

const TIMEOUT_MS = 10_000;

/** A field that each route's reply has. Many servers answer 200 to any path, and that must not pass for success. */
const FIELD_OF = {
  status: 'instances',
  audit: 'entries',
  changes: 'reach',
  counts: 'isCleared',
  top: 'busiest',
} as const;

const NEVER_SENT = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|bad port)$|CERT|SSL|TLS/;

/** Holds no query or fragment, where a pasted address may have a token. */
export function baseUrl(command: Command): URL {
  const given: string | undefined = command.optsWithGlobals().url ?? process.env.MURUNA_URL;
  if (!given)
    throw new Failure(EXIT.usage, 'Say where the service is, with --url or MURUNA_URL, such as http://127.0.0.1:9464.');
  const url = parseAddress(given);
  if (url === null || url.username !== '' || url.password !== '') {
    throw new Failure(EXIT.usage, 'The URL must be http:// or https://, with no user or password in it.');
  }
  // People paste the address that they have open.
  return new URL(`${url.origin}${url.pathname.replace(/(?:\/(?:console|control|metrics))?\/*$/, '')}/`);
}

/** The token has no flag, because a command line is seen by every user of the machine, and kept in its history. */
function token(): string {
  const text = process.env.MURUNA_TOKEN?.trim() || process.env.MURUNA_READ_TOKEN?.trim();
  if (!text || !/^[!-~]+$/.test(text))
    throw new Failure(EXIT.denied, "Set MURUNA_TOKEN to the service's control token.");
  return text;
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user ID that has no name.
    return `uid-${process.getuid?.()}`;
  }
}

export function currentUser(): string {
  return `${process.env.USER || process.env.USERNAME || accountName()}@${hostname()}`.slice(0, 100);
}

/** Sends one request to the control API: a POST when there is a body. */
export async function ask<T>(command: Command, route: keyof typeof FIELD_OF, body?: object): Promise<T> {
  const url = new URL(`control/${route}`, baseUrl(command));
  const init: RequestInit = {
    method: body === undefined ? 'GET' : 'POST',
    headers: { authorization: `Bearer ${token()}`, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  const unreachable = (error: Error): never => {
    const cause = causeOf(error);
    const isChange = route === 'changes' || (body as { clear?: boolean } | undefined)?.clear;
    const doubt = isChange && !NEVER_SENT.test(cause) ? ' The change may have been made: check muruna audit.' : '';
    throw new Failure(EXIT.unreachable, `Cannot reach ${url.origin} (${cause}).${doubt}`);
  };
  const response = await fetch(url, init).catch(unreachable);
  const reply = (await readJson(response).catch(unreachable)) as Record<string, unknown> | undefined;
  if (response.ok && reply?.[FIELD_OF[route]] !== undefined) return reply as T;
  if (response.ok || typeof reply?.detail !== 'string') {
    throw new Failure(
      EXIT.unreachable,
      `${url} answered ${response.status}, and is not a control API. Use the address of ops().`,
    );
  }
  throw new Failure([401, 403, 429].includes(response.status) ? EXIT.denied : EXIT.refused, reply.detail);
}

/** What a suggested command needs in order to reach the same service. */
export function urlOptionOf(command: Command): string {
  if (command.optsWithGlobals().url === undefined) return '';
  const base = baseUrl(command).href.slice(0, -1);
  return ` --url ${/^[\w:/.-]+$/.test(base) ? base : `'${base.replaceAll("'", '%27')}'`}`;
}
