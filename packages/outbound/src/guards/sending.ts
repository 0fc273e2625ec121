// Tells the call watcher which requests already belong to a client. There is one way for each kind of sender:
// - A client dispatches synchronously, so a flag is enough. Async context would slow every call.
// - A guarded agent is given the request object, and keeps it in a set.
// - `fetch` and axios make their requests later and out of sight, so only async context can follow them.
import { AsyncLocalStorage } from 'node:async_hooks';

/** A call that another library is sending for a client. A second guard and the watcher must not count it again. */
export interface Sending {
  readonly url: URL;
  readonly method: string;
  /** It was given to the global `fetch`, which may lead back to Muruna. */
  readonly isToGlobalFetch: boolean;
  /** No client covers it, so it is still watched. */
  readonly isUnguarded?: true;
  /** The requests that the watcher has seen meanwhile. More than one means that it was redirected. */
  requests: number;
  /** The latest of them that is a part of this call. */
  request?: object;
}

/** A stream's callbacks keep this context after the call has ended, so the call is then taken out of it. */
const storage = new AsyncLocalStorage<{ sending: Sending | undefined }>();

/** The requests that went through a guarded agent, which needs no context to know them. */
export const guardedRequests: WeakSet<object> = new WeakSet();

let isDispatching = false;

/** Requests that `dispatch` starts before it returns are a client's own, and are not watched. */
export function unwatched<T>(dispatch: () => T): T {
  isDispatching = true;
  try {
    return dispatch();
  } finally {
    isDispatching = false;
  }
}

export function isClientDispatching(): boolean {
  return isDispatching;
}

export async function whileSending<T>(sending: Sending, send: () => Promise<T>): Promise<T> {
  const context: { sending: Sending | undefined } = { sending };
  try {
    return await storage.run(context, send);
  } finally {
    context.sending = undefined;
  }
}

export function currentSending(): Sending | undefined {
  return storage.getStore()?.sending;
}

/** The call that this request is a part of. Any other comes from the application's code in a hook or an upload. */
export function sendingOf(method: string, host: string): Sending | undefined {
  const sending = currentSending();
  const isSameHost = host === sending?.url.host || host === sending?.url.hostname;
  return isSameHost && (method === sending?.method || method === 'GET') ? sending : undefined;
}

/** For the watcher, once for each request that it sees. */
export function isGuardedRequest(request: { readonly method: string }, host: string): boolean {
  const sending = currentSending();
  if (sending !== undefined) sending.requests++;
  if (sending === undefined || sending.isUnguarded || !sendingOf(request.method, host)) {
    return guardedRequests.has(request);
  }
  sending.request = request;
  return true;
}
