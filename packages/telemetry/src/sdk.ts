import { clearTimeout, setTimeout } from '@muruna/core';

/** Where every 1.x copy of `@opentelemetry/api` keeps what an SDK has registered. */
const REGISTRATIONS = Symbol.for('opentelemetry.js.api.1');

/** The longest that an exit waits for a collector or a log stream. */
const FLUSH_LIMIT_MS = 2000;

interface Provider {
  forceFlush?(): Promise<unknown>;
  getDelegate?(): Provider;
}

export interface Providers {
  readonly trace?: Provider;
  readonly metrics?: Provider;
}

/** The API cannot say whether an SDK is running. Without one it returns no-op objects, which still take time to use. */
export function registeredProviders(): Providers | undefined {
  return (globalThis as { [REGISTRATIONS]?: Providers })[REGISTRATIONS];
}

/** Sends what the SDK has buffered, and leaves it running. */
export function flushSdk(): Promise<unknown> {
  const { trace, metrics } = registeredProviders() ?? {};
  return Promise.allSettled(
    [trace?.getDelegate?.() ?? trace, metrics].map(async (provider) => provider?.forceFlush?.()),
  );
}

/** Never rejects. The limit is in real time, whatever clock the instance has. */
export async function waitBriefly(...flushes: Promise<unknown>[]): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise((resolve) => {
    timer = setTimeout(resolve, FLUSH_LIMIT_MS);
  });
  await Promise.race([Promise.allSettled(flushes), limit]);
  clearTimeout(timer);
}
