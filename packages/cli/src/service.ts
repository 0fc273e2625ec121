import { hostname, userInfo } from 'node:os';
import type { Command } from 'commander';
import { EXIT, Failure } from './failure.ts';

const TIMEOUT_MS = 10_000;

function baseUrl(command: Command): URL {
  const given: string | undefined = command.optsWithGlobals().url ?? process.env.MURUNA_URL;
  if (!given)
    throw new Failure(EXIT.usage, 'Say where the service is, with --url or MURUNA_URL, such as http://127.0.0.1:9464.');
  const url = URL.parse(given.includes('://') ? given : `http://${given}`);
  if (url === null || !/^https?:$/.test(url.protocol) || url.username !== '' || url.password !== '') {
    throw new Failure(EXIT.usage, 'The URL must be http:// or https://, with no user or password in it.');
  }
  // People paste the address that they have open.
  url.pathname = `${url.pathname.replace(/(?:\/(?:console|control|metrics))?\/*$/, '')}/`;
  return url;
}

/** Never an option: a command line is seen by every user of the machine, and kept in its history. */
function token(): string {
  const text = process.env.MURUNA_TOKEN?.trim();
  if (!text || !/^[!-~]+$/.test(text))
    throw new Failure(EXIT.denied, "Set MURUNA_TOKEN to the service's control token.");
  return text;
}

export function currentUser(): string {
  return `${process.env.USER ?? process.env.USERNAME ?? userInfo().uid}@${hostname()}`.slice(0, 100);
}

/** Sends one request to the control API: a POST when there is a body. */
export async function ask<T>(command: Command, route: string, body?: object): Promise<T> {
  const url = new URL(`control/${route}`, baseUrl(command));
  const init: RequestInit = {
    method: body === undefined ? 'GET' : 'POST',
    headers: { authorization: `Bearer ${token()}`, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  const response = await fetch(url, init).catch((error: Error) => {
    const cause = (error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.message;
    const doubt =
      body !== undefined && cause !== 'ECONNREFUSED' ? ' The change may have been made: check muruna status.' : '';
    throw new Failure(EXIT.unreachable, `Cannot reach ${url.origin} (${cause}).${doubt}`);
  });
  const reply = (await response.json().catch(() => undefined)) as { detail?: string } | undefined;
  if (response.ok && reply) return reply as T;
  if (typeof reply?.detail !== 'string') {
    throw new Failure(
      EXIT.unreachable,
      `${url} answered ${response.status}, and is not a control API. Use the address of ops().`,
    );
  }
  throw new Failure([401, 403, 429].includes(response.status) ? EXIT.denied : EXIT.refused, reply.detail);
}
