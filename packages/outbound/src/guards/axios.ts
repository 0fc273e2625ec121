import { AsyncLocalStorage } from 'node:async_hooks';
import { Readable } from 'node:stream';
import { type AttemptContext, type CallError, ConfigError, TimeoutError, UpstreamStatusError } from '@muruna/core';
import { isTestRun } from '../mocks.ts';
import type { Upstream } from '../upstream.ts';
import { clientFor } from './covering.ts';
import { GuardedCall, NOT_RETRIED, type ReplyHead } from './guarded-call.ts';
import { type Sending, whileSending } from './sending.ts';

/** An axios 1 instance, described so that Muruna needs no axios of its own. */
export interface AxiosLike {
  readonly defaults: { adapter?: unknown };
  getUri(config?: never): string;
}

type Progress = (event: unknown) => void;

interface Config {
  readonly url?: string;
  readonly baseURL?: string;
  readonly allowAbsoluteUrls?: boolean;
  readonly params?: unknown;
  readonly socketPath?: string;
  readonly method: string;
  readonly headers: { get(name: string): unknown; set(name: string, value: string): void; delete(name: string): void };
  readonly data?: unknown;
  readonly signal?: AbortSignal;
  readonly timeout?: number;
  readonly responseType?: string;
  readonly validateStatus?: ((status: number) => boolean) | null;
  readonly onUploadProgress?: Progress | undefined;
  readonly onDownloadProgress?: Progress | undefined;
  'axios-retry'?: { readonly retries?: number };
}

interface Response extends ReplyHead {
  config: Config;
  readonly data?: unknown;
}

interface Failure {
  config?: Config;
  readonly code?: string;
  readonly cause?: unknown;
  readonly response?: Response;
}

/** A status that `validateStatus` refuses comes inside an error. */
interface Answer {
  readonly response: Response;
  readonly error?: Failure;
}

interface Instance extends AxiosLike {
  create(): Instance;
  request(config: object): Promise<Response>;
  readonly interceptors: { readonly request: { use(change: unknown, onError: null, options: object): void } };
}

type Callbacks = Pick<Config, 'onUploadProgress' | 'onDownloadProgress'>;

type Send = (config: Config, signal?: AbortSignal, callbacks?: Callbacks) => Promise<Response>;

const REJECTIONS: ReadonlySet<string> = new Set(['CIRCUIT_OPEN', 'BULKHEAD_FULL', 'QUOTA_EXHAUSTED']);

const ABSOLUTE_URL = /^(?:[a-z][a-z\d+.-]*:)?\/\//i;

function inThisContext(callback: Progress | undefined): Progress | undefined {
  return typeof callback === 'function' ? AsyncLocalStorage.bind(callback) : callback;
}

class AxiosCall extends GuardedCall<Answer> {
  readonly #config: Config;
  readonly #send: Send;
  // Progress callbacks and a stream's listeners must not run in the attempt's context, where no call is traced or watched.
  readonly #callbacks: Callbacks;
  readonly #inCallerContext: (<T>(work: () => T) => T) | undefined;

  constructor(upstream: Upstream, url: URL, config: Config, send: Send) {
    const { method, headers, data: body, signal } = config;
    const header = (name: string): unknown => headers.get(name);
    super(upstream, {
      url,
      method: method.toUpperCase(),
      header,
      body,
      signal,
      mayRetry: !config['axios-retry']?.retries,
    });
    this.#config = config;
    this.#send = send;
    this.#callbacks = {
      onUploadProgress: inThisContext(config.onUploadProgress),
      onDownloadProgress: inThisContext(config.onDownloadProgress),
    };
    this.#inCallerContext = config.responseType === 'stream' ? AsyncLocalStorage.snapshot() : undefined;
  }

  #forCaller(response: Response): Response {
    const inContext = this.#inCallerContext;
    const stream = response.data;
    if (inContext && stream instanceof Readable) {
      const emit = stream.emit.bind(stream);
      stream.emit = (name: string, ...values: unknown[]): boolean => inContext(() => emit(name, ...values));
    }
    return response;
  }

  protected send(attempt: AttemptContext, added: [string, string][], sending: Sending): Promise<Answer> {
    const config = this.#config;
    return this.withSignal(attempt, async (signal) => {
      for (const [name, value] of added) config.headers.set(name, value);
      try {
        const response = await whileSending(sending, () => this.#send(config, signal, this.#callbacks));
        return { response: this.#forCaller(response) };
      } catch (error) {
        const { response } = Object(error) as Failure;
        // Without `data`, the body broke off or could not be decoded. An error status counts as itself even so.
        if (!response || (response.data === undefined && response.status < 300)) throw error;
        return { response: this.#forCaller(response), error: error as Failure };
      } finally {
        for (const [name] of added) config.headers.delete(name);
      }
    });
  }

  protected override explain(thrown: unknown): CallError {
    const { code, cause, response } = Object(thrown) as Failure;
    const { timeout } = this.#config;
    if (timeout && !cause && (code === 'ECONNABORTED' || code === 'ETIMEDOUT')) {
      return new TimeoutError(this.upstream.name, 'attempt', timeout);
    }
    return super.explain(response && code === 'ERR_BAD_RESPONSE' ? { code: 'ECONNRESET' } : thrown);
  }

  protected headOf({ response }: Answer): ReplyHead {
    return { status: response.status, headers: { ...response.headers } };
  }

  protected peek({ response: { data } }: Answer): Buffer {
    return Buffer.from(typeof data === 'string' || data instanceof Uint8Array ? data : '');
  }

  protected streamOf({ response }: Answer): unknown {
    return this.#config.responseType === 'stream' ? response.data : undefined;
  }

  protected async translate(cause: CallError): Promise<Answer> {
    const config = this.#config;
    const status = cause instanceof UpstreamStatusError ? cause.upstreamStatus : undefined;
    const response = status === undefined ? undefined : { status, statusText: '', headers: {}, data: '', config };
    if (response && config.validateStatus?.(response.status) !== false) return { response };
    // An instance does not show its AxiosError, but that is the parent class of what an aborted call throws.
    const cancelled = await this.#send(config, AbortSignal.abort()).catch((error: unknown) => error);
    const AxiosError = Object.getPrototypeOf(Object.getPrototypeOf(cancelled)).constructor;
    // `ECONNABORTED` is also axios's timeout, after which an application must assume that a write has applied.
    const isUnsent = REJECTIONS.has(cause.code) && !cause.mayHaveApplied;
    const code = isUnsent ? 'ECONNREFUSED' : NOT_RETRIED;
    // axios-retry would retry that code, and so delay a call that is meant to fail at once.
    if (isUnsent && config['axios-retry']) config['axios-retry'] = { ...config['axios-retry'], retries: 0 };
    const error = new AxiosError(
      cause.message,
      response ? 'ERR_BAD_RESPONSE' : code,
      config,
      this.latestRequest,
      response,
    );
    throw Object.defineProperty(error, 'cause', { value: cause, writable: true, configurable: true });
  }
}

/** An instance does not expose the function behind an adapter's name, so a second instance, with no defaults, runs it. */
function senderFor(instance: Instance, adapter: unknown): Send {
  const bare = instance.create();
  for (const name of Object.keys(bare.defaults)) Reflect.deleteProperty(bare.defaults, name);
  // The config travels in a function, which spares axios from copying it a second time.
  bare.interceptors.request.use(({ whole }: { whole(): Config }) => whole(), null, { synchronous: true });
  return (config, signal = config.signal, callbacks = undefined) =>
    bare
      .request({
        whole: () => ({ ...config, ...callbacks, adapter, signal, transformRequest: [], transformResponse: [] }),
      })
      .then(
        (response) => Object.assign(response, { config }),
        (error: Failure) => {
          // Interceptors, and axios-retry, send this config again.
          for (const holder of [error, error?.response]) if (holder?.config) holder.config = config;
          throw error;
        },
      );
}

function urlOf(instance: AxiosLike, config: Config): URL | null {
  const { url = '', baseURL, allowAbsoluteUrls, params, socketPath } = config;
  if (socketPath) return null;
  try {
    // `getUri` copies the whole config, so only a query is left to it.
    if (params) return new URL(instance.getUri(config as never));
    if (!baseURL || (ABSOLUTE_URL.test(url) && allowAbsoluteUrls !== false)) return new URL(url);
    return new URL(url ? `${baseURL.replace(/\/?\/$/, '')}/${url.replace(/^\/+/, '')}` : baseURL);
  } catch {
    return null;
  }
}

export function guardAxios<T extends AxiosLike>(upstreams: readonly Upstream[], instance: T): T {
  if (typeof Object(instance).create !== 'function' || !instance.defaults) {
    // A test may have replaced the whole module with stubs.
    if (isTestRun()) return instance;
    throw new ConfigError("guardAxios() takes axios 1, an instance from axios.create(), or an HttpService's axiosRef.");
  }
  const { adapter } = instance.defaults;
  let send: Send | undefined;
  instance.defaults.adapter = async (config: Config): Promise<Response> => {
    send ??= senderFor(instance as unknown as Instance, adapter);
    const url = urlOf(instance, config);
    const upstream = url && clientFor(upstreams, config.method.toUpperCase(), url);
    if (!url || !upstream) return send(config);
    const { response, error } = await new AxiosCall(upstream, url, config, send).run();
    if (error) throw error;
    return response;
  };
  return instance;
}
