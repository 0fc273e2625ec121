import type { Server } from 'node:http';
import type { Resilience } from '@muruna/bundle';
import { Module } from '@nestjs/common';
import type { NestShutdownOptions } from './options.ts';

const SIGNALS = ['SIGTERM', 'SIGINT'] as const;

/** Notes a signal without changing what it does. Returns a function that stops listening. */
function watchSignals(onSignal: () => void): () => void {
  const listener = (signal: NodeJS.Signals): void => {
    onSignal();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.prependOnceListener(signal, listener);
  return () => {
    for (const signal of SIGNALS) process.off(signal, listener);
  };
}

/**
 * Nest calls every `onModuleDestroy` while its server is still serving, and those hooks close what requests need.
 * So this module's hook is made to run first, and it waits for requests to finish.
 */
export class MurunaDrainModule {
  drain: (() => Promise<unknown>) | undefined;

  async onModuleDestroy(): Promise<void> {
    await this.drain?.();
  }
}
Module({})(MurunaDrainModule);

/** `gracefulShutdown` in two steps, between which the application's hooks can still use its clients. */
export function shutdownSteps(
  resilience: Resilience,
  adapter: { getHttpServer(): Server; beforeClose?(): unknown },
  options: NestShutdownOptions = {},
): Record<'drain' | 'close', () => Promise<unknown>> {
  const server = adapter.getHttpServer();
  let isSignalled = false;
  let isDraining = false;
  let stopWatching: (() => void) | undefined;
  let startHooks!: () => void;
  let endHooks!: () => void;
  const drained = new Promise<void>((resolve) => (startHooks = resolve));
  const hooksEnded = new Promise<void>((resolve) => (endHooks = resolve));

  const shutdown = resilience.gracefulShutdown(server, {
    ...options,
    signals: [],
    // A test that closes its application has no load balancer to wait for.
    get delayMs(): number | undefined {
      return isDraining && !isSignalled ? 0 : options.delayMs;
    },
    onDrained(): Promise<void> {
      startHooks();
      return hooksEnded;
    },
  });
  server.once('listening', () => {
    stopWatching = watchSignals(() => (isSignalled = true));
  });

  function drain(): Promise<unknown> {
    isDraining = true;
    stopWatching?.();
    return Promise.race([shutdown(), drained]);
  }
  // Newer versions of Nest call this before any hook, and under `return503OnClosing` refuse requests from then on.
  const refuseRequests = adapter.beforeClose?.bind(adapter);
  adapter.beforeClose = () => drain().then(refuseRequests);

  return {
    drain,
    close(): Promise<unknown> {
      endHooks();
      return shutdown();
    },
  };
}
