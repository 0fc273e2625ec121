import {
  type Cancellable,
  type InternalEvents,
  inTime,
  lateError,
  type Policy,
  type Runtime,
  unwatchAbort,
  watchAbort,
} from '@muruna/core';
import { AnyRoutes } from './any-origin/any-routes.ts';
import { AnyTarget, sharedCredential, toOrigin } from './any-origin/any-target.ts';
import { Endpoints } from './endpoints.ts';
import type { WireRequest } from './exchange.ts';
import { InvalidRequestError } from './invalid-request.ts';
import type { ConnectionOptions } from './options.ts';
import { QuotaWatch } from './quota-watch.ts';
import { type Payload, Upload } from './request-body.ts';
import { addHeaders, basicAuthorization, DEFAULT_HEADERS } from './request-headers.ts';
import { Routes } from './routes.ts';
import { SdkFailures } from './sdks.ts';
import { StaleCache } from './stale-cache.ts';
import { Target } from './target.ts';
import { Tokens } from './tokens.ts';
import type { HeaderValues, RequestOptions } from './types.ts';
import { addCallWatcher } from './watched-calls.ts';

type CallLimits = Pick<RequestOptions, 'signal' | 'timeoutMs'>;

/** What all of one client's calls share. */
export class Upstream {
  readonly name: string;
  readonly policy: Policy<'client'>;
  readonly runtime: Runtime;
  readonly target: Target;
  readonly routes: Routes | AnyRoutes;
  readonly endpoints = new Endpoints();
  readonly quota: QuotaWatch;
  readonly tokens: Tokens | undefined;
  readonly isFailure: ConnectionOptions['isFailure'];
  readonly safeToRepeat: ConnectionOptions['safeToRepeat'];
  /** In lower case. */
  readonly correlationHeader: string;
  readonly #origin: string;
  readonly #headers: Record<string, string> = { ...DEFAULT_HEADERS };
  readonly #headersForCall: (() => HeaderValues | Promise<HeaderValues>) | undefined;
  #staleCache: StaleCache | undefined;
  #sdkFailures: SdkFailures | undefined;
  #stopWatching: (() => void) | undefined;

  constructor(policy: Policy<'client'>, runtime: Runtime, options: ConnectionOptions, correlationHeader: string) {
    const baseUrls = [options.baseUrl ?? []].flat().map((url) => new URL(url));
    const [baseUrl] = baseUrls;
    this.name = policy.name;
    this.policy = policy;
    this.runtime = runtime;
    this.target = baseUrl ? new Target(policy.name, baseUrl, baseUrls) : new AnyTarget(policy.name);
    this.routes = baseUrl
      ? new Routes(policy, runtime, options, baseUrls)
      : new AnyRoutes(policy.name, options, runtime.clock);
    this.quota = new QuotaWatch(policy, runtime.clock);
    this.tokens = options.auth && new Tokens(policy.name, options.auth, runtime);
    this.isFailure = options.isFailure;
    this.safeToRepeat = options.safeToRepeat;
    this.correlationHeader = correlationHeader.toLowerCase();
    this.#origin = this.target.origin.origin;

    if (baseUrl?.username || baseUrl?.password) {
      this.#headers.authorization = basicAuthorization(baseUrl.username, baseUrl.password);
    }
    if (typeof options.headers === 'function') this.#headersForCall = options.headers;
    else addHeaders(this.name, this.#headers, options.headers);

    // The name may by now point to another host, which kept-alive connections would never reach.
    const isOpening = ({ dependency, to }: InternalEvents['breaker']): boolean =>
      to === 'open' && dependency.kind === 'client' && dependency.name === this.name;
    runtime.events.on('breaker', (change) => isOpening(change) && this.routes.renew());
    runtime.events.on(
      'replicaBreaker',
      (change) => isOpening(change) && this.routes.to(change.replica).connections.renew(),
    );
  }

  get staleCache(): StaleCache {
    this.#staleCache ??= new StaleCache();
    return this.#staleCache;
  }

  get sdkFailures(): SdkFailures {
    this.#sdkFailures ??= new SdkFailures();
    return this.#sdkFailures;
  }

  /** Only the call watcher sees how a guarded call's body ends, so it must run even if nothing else needs it. */
  noteGuardedCall(): void {
    this.policy.hasGuardedCalls = true;
    this.#stopWatching ??= addCallWatcher(() => undefined);
  }

  close(): Promise<void> {
    this.#stopWatching?.();
    this.#stopWatching = () => undefined;
    return this.routes.close();
  }

  /** The client's headers merged with a call's own, which win. Names are in lower case. */
  headersWith(
    own: HeaderValues | Headers | undefined,
    call: CallLimits,
  ): Record<string, string> | Promise<Record<string, string>> {
    const current = this.#headersForCall?.();
    if (typeof current?.then !== 'function') return this.#merge(current as HeaderValues | undefined, own);
    return this.#awaitHeaders(current as Promise<HeaderValues>, call).then((values) => this.#merge(values, own));
  }

  /** Gives nothing once the call is aborted, and the policy then cancels it before anything is sent. */
  #awaitHeaders(
    headers: Promise<HeaderValues>,
    { signal, timeoutMs: ownMs }: CallLimits,
  ): Promise<HeaderValues | undefined> {
    const { timeoutMs } = this.policy.settingsFor({ own: { timeoutMs: ownMs } });
    let watcher!: Cancellable;
    const arrival = new Promise<HeaderValues | undefined>((resolve, reject) => {
      watcher = { cancel: () => resolve(undefined) };
      headers.then(resolve, reject);
    });
    if (signal?.aborted) watcher.cancel(signal.reason);
    else if (signal) watchAbort(signal, watcher);
    const late = (): Error => lateError('The headers function', this.name, timeoutMs);
    return inTime(this.runtime.alarms, timeoutMs, () => arrival, late).finally(
      () => signal && unwatchAbort(signal, watcher),
    );
  }

  #merge(current: HeaderValues | undefined, own: HeaderValues | Headers | undefined): Record<string, string> {
    const { tokens } = this;
    const headers = { ...this.#headers };
    addHeaders(this.name, headers, current);
    const mistake = this.policy.isAnyOrigin ? sharedCredential(headers) : undefined;
    if (mistake !== undefined) throw new InvalidRequestError(this.name, mistake);
    if (tokens !== undefined && !tokens.isAskedByAuth) headers.authorization = tokens.placeholder;
    const { host } = headers;
    addHeaders(this.name, headers, own);
    // As in `fetch`, a call cannot choose the host: an incoming request's names this service, not the upstream.
    if (headers.host !== host) addHeaders(this.name, headers, { host });
    // Part of a compressed body could not be decompressed.
    if (headers.range !== undefined) headers['accept-encoding'] = 'identity';
    return headers;
  }

  request(method: string, path: string, headers: Record<string, string>, body: Payload): WireRequest {
    // undici measures any body but a stream, and a length that was passed on may be another body's.
    if (headers['content-length'] !== undefined && !(body instanceof Upload)) delete headers['content-length'];
    const request = { origin: this.#origin, path, method, headers, body };
    if (this.policy.isAnyOrigin) return toOrigin(request);
    if (this.policy.pacer.isOn) this.quota.noteRequest(path, (name) => headers[name]);
    return request;
  }
}
