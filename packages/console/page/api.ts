import type {
  AuditResult,
  ChangeRequest,
  ChangeResult,
  CountRequest,
  CountResult,
  ServiceStatus,
  TopResult,
} from '@muruna/core';

/** This module is served from `console/assets/`, wherever `ops()` is mounted. */
const CONTROL = new URL('../../control/', import.meta.url);
const READ_TIMEOUT_MS = 8000;
const WRITE_TIMEOUT_MS = 20_000;

/** `refused`: the service said no, and changed nothing. `store`: it needs Redis. `unanswered`: what it did is unknown. */
export type FailureKind = 'token' | 'off' | 'refused' | 'store' | 'unanswered';

const KINDS: Readonly<Record<number, FailureKind>> = {
  401: 'token',
  404: 'off',
  429: 'token',
  500: 'unanswered',
  503: 'store',
};

export class ApiFailure extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

interface Routes {
  status: [request: never, reply: ServiceStatus];
  audit: [request: never, reply: AuditResult];
  changes: [request: ChangeRequest, reply: ChangeResult];
  counts: [request: CountRequest, reply: CountResult];
  top: [request: { limit: string }, reply: TopResult];
}

export interface Credentials {
  readonly token: string;
  /** For the audit trail. */
  readonly who: string;
}

/** Only problem details count as a refusal, because any other error page may come from a proxy. */
async function failureOf(response: Response): Promise<ApiFailure> {
  const { status, headers } = response;
  if (!headers.get('content-type')?.startsWith('application/problem+json')) {
    return new ApiFailure('unanswered', `Something other than the control API answered, with status ${status}.`);
  }
  const { detail } = (await response.json()) as { detail: string };
  return new ApiFailure(KINDS[status] ?? 'refused', detail);
}

/** The control API. Every method rejects with an `ApiFailure`. */
export class Api {
  readonly #credentials: Credentials;

  constructor(credentials: Credentials) {
    this.#credentials = credentials;
  }

  /** Asks twice if need be, because a load balancer may have picked an instance that has just died. */
  status(): Promise<ServiceStatus> {
    return this.ask('status').catch((failure: ApiFailure) =>
      failure.kind === 'unanswered' ? this.ask('status') : Promise.reject(failure),
    );
  }

  async ask<Path extends keyof Routes>(path: Path, body?: Routes[Path][0]): Promise<Routes[Path][1]> {
    const { token, who } = this.#credentials;
    try {
      const response = await fetch(new URL(path, CONTROL), {
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) },
        body: body && JSON.stringify({ ...body, who }),
        redirect: 'error',
        signal: AbortSignal.timeout(body ? WRITE_TIMEOUT_MS : READ_TIMEOUT_MS),
      });
      if (!response.ok) throw await failureOf(response);
      return await response.json();
    } catch (error) {
      throw error instanceof ApiFailure ? error : new ApiFailure('unanswered', 'The service did not answer.');
    }
  }
}
