import { unescape as percentDecode } from 'node:querystring';
import { z } from 'zod';
import { EXIT, Failure } from '../failure.ts';
import { plain, showDuration } from '../format.ts';
import { causeOf, parseAddress, readJson } from '../http.ts';

const MAX_REPLY_BYTES = 256 * 1024 * 1024;

const REPLY = z.union([
  z.object({ status: z.literal('error'), error: z.string() }),
  z.object({
    status: z.literal('success'),
    warnings: z.array(z.string()).nullish(),
    data: z.object({
      result: z.array(
        z.object({ metric: z.record(z.string(), z.string()), values: z.array(z.tuple([z.number(), z.string()])) }),
      ),
    }),
  }),
]);

export type Labels = Readonly<Record<string, string | undefined>>;

/** One value for each step of a range, undefined where there was none. */
export type Values<Value = number> = readonly (Value | undefined)[];

export interface Series {
  readonly labels: Labels;
  readonly values: Values;
}

/** `steps` times, `stepMs` apart. */
export interface Range {
  readonly startMs: number;
  readonly stepMs: number;
  readonly steps: number;
}

export function rangeEndingAt(endMs: number, steps: number, stepMs: number): Range {
  return { startMs: endMs - (steps - 1) * stepMs, stepMs, steps };
}

export function timeOf({ startMs, stepMs }: Range, step: number): number {
  return startMs + step * stepMs;
}

export interface Connection {
  readonly token: string | undefined;
  readonly tenant: string | undefined;
  readonly timeoutMs: number;
  /** Whether Thanos may answer, with a warning, while one of its stores is down. */
  readonly allowsPartial: boolean;
}

/** Reads history through Prometheus's HTTP API. Messages name only the origin, as the rest of a URL may be secret. */
export class Prometheus {
  readonly warnings: Set<string> = new Set();
  readonly #endpoint: URL;
  readonly #headers: Record<string, string> = {};
  readonly #secrets: string[];
  readonly #timeoutMs: number;
  readonly #allowsPartial: boolean;

  constructor(address: string, { token, tenant, timeoutMs, allowsPartial }: Connection) {
    const url = parseAddress(address);
    // A password with a bare / ? or # would be read as a host and a path.
    if (url === null || `${url.pathname}${url.search}${url.hash}`.includes('@')) {
      throw new Failure(
        EXIT.usage,
        'Give Prometheus as an http:// or https:// URL, with any password percent-encoded.',
      );
    }
    if (token && !/^[!-~]+$/.test(token)) throw new Failure(EXIT.usage, 'PROMETHEUS_TOKEN is not a bearer token.');
    // People paste the address that they have open.
    const prefix = url.pathname.replace(/(?:\/(?:graph|query|alerts|api\/v1))?\/*$/, '');
    this.#endpoint = new URL(`${url.origin}${prefix}/api/v1/query_range`);
    this.#timeoutMs = timeoutMs;
    this.#allowsPartial = allowsPartial;
    if (tenant) this.#headers['x-scope-orgid'] = tenant;
    const [user, password] = [percentDecode(url.username), percentDecode(url.password)];
    const basic = user || password ? Buffer.from(`${user}:${password}`).toString('base64') : '';
    if (basic || token) this.#headers.authorization = basic ? `Basic ${basic}` : `Bearer ${token}`;
    this.#secrets = [basic, token ?? '', password || user].filter(Boolean);
  }

  async history(query: string, range: Range): Promise<Series[]> {
    const { startMs, stepMs, steps } = range;
    const times = { start: startMs, end: timeOf(range, steps - 1), step: stepMs };
    const form = new URLSearchParams({ query, partial_response: String(this.#allowsPartial) });
    for (const [name, ms] of Object.entries(times)) form.set(name, String(ms / 1000));
    const { status, body } = await this.#post(form);
    const { origin } = this.#endpoint;
    if (status === 401 || status === 403) {
      const cure = 'Put a user and password in the URL, or set PROMETHEUS_TOKEN. Mimir also needs --tenant.';
      throw new Failure(EXIT.denied, `${origin} answered ${status}: the credentials are missing or wrong. ${cure}`);
    }
    const reply = REPLY.safeParse(body).data;
    if (reply === undefined) {
      const meaning = status >= 500 ? 'so Prometheus may be down or starting' : "and not as Prometheus's API does";
      const cure = "Check the URL and its path. Mimir's is /prometheus.";
      const advice = status === 429 ? 'so it is busy. Try again, or shorten --since.' : `${meaning}. ${cure}`;
      throw new Failure(EXIT.unreachable, `${origin} answered ${status}, ${advice}`);
    }
    if (reply.status === 'error') {
      throw new Failure(EXIT.refused, `Prometheus refused a query: ${this.#masked(reply.error)}`);
    }
    for (const warning of (reply.warnings ?? []).map((text) => this.#masked(text))) {
      if (!this.warnings.has(warning)) console.error(`Prometheus warns: ${warning}`);
      this.warnings.add(warning);
    }
    // A query front end may round the range down to a multiple of the step.
    const stepAt = (seconds: number): number => Math.ceil((Math.round(seconds * 1000) - startMs) / stepMs);
    return reply.data.result.map(({ metric, values }) => {
      const byStep = new Map(values.map(([at, value]) => [stepAt(at), Number(value)]));
      const found = Array.from({ length: steps }, (_, step) => byStep.get(step));
      return { labels: metric, values: found.map((value) => (Number.isFinite(value) ? value : undefined)) };
    });
  }

  /** `body` is undefined unless it is JSON. */
  async #post(form: URLSearchParams): Promise<{ status: number; body: unknown }> {
    const { origin } = this.#endpoint;
    const signal = AbortSignal.timeout(this.#timeoutMs);
    const init = { method: 'POST', headers: this.#headers, body: form, redirect: 'manual', signal } as const;
    try {
      const response = await fetch(this.#endpoint, init);
      return { status: response.status, body: await readJson(new Response(response.body?.pipeThrough(capped()))) };
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new Failure(
        EXIT.unreachable,
        signal.aborted
          ? `${origin} did not answer within ${showDuration(this.#timeoutMs)}. Raise --timeout, or shorten --since.`
          : `Cannot reach ${origin} (${this.#masked(causeOf(error as Error))}).`,
      );
    }
  }

  #masked(text: string): string {
    return plain(this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text).slice(0, 500));
  }
}

function capped(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, controller): void {
      bytes += chunk.length;
      if (bytes > MAX_REPLY_BYTES) throw new Failure(EXIT.refused, "Prometheus's reply is over 256 MiB.");
      controller.enqueue(chunk);
    },
  });
}
