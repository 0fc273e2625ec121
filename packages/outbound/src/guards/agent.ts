import type { Agent, ClientRequest, ClientRequestArgs, IncomingMessage } from 'node:http';
import { isIPv6, type Socket } from 'node:net';
import { type AttemptContext, type CallError, ConfigError } from '@muruna/core';
import type { Upstream } from '../upstream.ts';
import { NOT_CONNECTED } from '../watched-calls.ts';
import { clientFor } from './covering.ts';
import { GuardedCall, NOT_RETRIED, type ReplyHead } from './guarded-call.ts';
import { guardedRequests, type Sending } from './sending.ts';

type Request = ClientRequest & { onSocket(socket: Socket | undefined, error?: Error): void };
type RequestTaker = Agent & { addRequest(request: Request, options: ClientRequestArgs): void };

/** The most of a body that `isFailure` is given. */
const MAX_PEEKED_BYTES = 65_536;

/** A response's headers, and the start of its body once that has come. */
interface Arrival {
  readonly response: IncomingMessage;
  readonly body: Promise<Buffer> | undefined;
}

/** Copies a body as it arrives. It stops where the reader falls behind, since the rest may then never come. */
function copyOf(response: IncomingMessage): Promise<Buffer> {
  const { push } = response;
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve) => {
    const stop = (): void => {
      response.off('close', stop).push = push;
      resolve(Buffer.concat(chunks));
    };
    response.on('close', stop).push = (chunk: Buffer | null, encoding): boolean => {
      if (chunk !== null) chunks.push(chunk);
      size += chunk?.length ?? 0;
      const wantsMore = push.call(response, chunk, encoding);
      if (chunk === null || !wantsMore || size > MAX_PEEKED_BYTES) stop();
      return wantsMore;
    };
  });
}

/** The library owns the request and gets its events as usual. This watches them, and can only reject or abort the request. */
class AgentCall extends GuardedCall<Arrival> {
  readonly neverWaits = true;
  isAdmitted = false;
  readonly #request: Request;
  readonly #agent: Agent;

  constructor(upstream: Upstream, url: URL, request: Request, agent: Agent) {
    super(upstream, { url, method: request.method, header: (name) => request.getHeader(name), mayRetry: false });
    this.#request = request;
    this.#agent = agent;
  }

  protected send(attempt: AttemptContext, added: [string, string][], sending: Sending): Promise<Arrival> {
    const request = this.#request;
    const { emit, destroy } = request;
    this.isAdmitted = true;
    sending.request = request;
    // `Expect: 100-continue` seals the headers before an agent sees them.
    if (!request.headersSent) for (const [name, value] of added) request.setHeader(name, value);
    return new Promise((resolve, reject) => {
      attempt.onAbort = reject;
      // A listener would not do: Node.js acts on whether a request has any for a reply, an upgrade or an error.
      request.emit = (name: string, ...values: unknown[]): boolean => {
        const [first] = values;
        if (name === 'response' || name === 'upgrade' || name === 'connect') {
          const response = first as IncomingMessage;
          resolve({ response, body: name === 'response' && this.upstream.isFailure ? copyOf(response) : undefined });
        } else if (name === 'error' || name === 'close') {
          // Of the errors that follow a local `destroy`, none says anything of the dependency.
          reject(request.destroyed && !NOT_CONNECTED.test(Object(first).code) ? undefined : first);
        }
        return emit.call(request, name, ...values);
      };
      // Without a socket, no event follows.
      request.destroy = (error): Request => {
        this.stoppedWith ??= error;
        reject(undefined);
        return destroy.call(request, error) as Request;
      };
    });
  }

  protected override get isWaitingForCaller(): boolean {
    const request = this.#request;
    const { socket } = request;
    if (!socket)
      return Object.values(this.#agent.requests ?? {}).some((queue) => (queue as unknown[]).includes(request));
    return !socket.connecting && !request.writableEnded && !request.writableNeedDrain && !request.hasHeader('expect');
  }

  protected headOf({ response }: Arrival): ReplyHead {
    return { status: response.statusCode as number, headers: response.headers };
  }

  protected peek({ body }: Arrival): Promise<Buffer> | Buffer {
    return body ?? Buffer.alloc(0);
  }

  protected streamOf(): undefined {
    return undefined;
  }

  protected translate(cause: CallError): never {
    const request = this.#request;
    // The AWS SDK resends a write if a `cause` is named TimeoutError, and node-fetch keeps only an error's `syscall`.
    const hidden = { value: cause, writable: true, configurable: true };
    const error = Object.assign(new Error(cause.message), { code: NOT_RETRIED });
    Object.defineProperties(error, { detail: hidden, syscall: hidden });
    if (request.socket) request.destroy(error);
    else {
      request.onSocket(undefined, error);
      // The agent may still come with a socket, and the request must not fail twice.
      request.onSocket = (socket: Socket | undefined): void => void socket?.emit('free');
    }
    throw error;
  }
}

function urlOf({ protocol, host, path }: Request, { port, socketPath }: ClientRequestArgs): URL | null {
  if (socketPath) return null;
  // A call through a proxy has a whole URL as its path.
  return URL.parse(path.startsWith('/') ? `${protocol}//${isIPv6(host) ? `[${host}]` : host}:${port}${path}` : path);
}

export function guardAgent<T extends Agent>(upstreams: readonly Upstream[], given: T): T {
  const agent = given as Agent as RequestTaker;
  if (typeof Object(agent).addRequest !== 'function') {
    throw new ConfigError(
      'guardAgent() takes an http.Agent or an https.Agent, such as new https.Agent({ keepAlive: true }).',
    );
  }

  const { addRequest } = agent;
  agent.addRequest = (request, options): void => {
    const url = guardedRequests.has(request) ? null : urlOf(request, options);
    const upstream = url && clientFor(upstreams, request.method, url);
    if (url && upstream) {
      guardedRequests.add(request);
      const call = new AgentCall(upstream, url, request, agent);
      call.run().catch(() => undefined);
      if (!call.isAdmitted) return;
    }
    // Outside the attempt, so that the request's listeners keep the caller's context.
    addRequest.call(agent, request, options);
  };
  return given;
}
