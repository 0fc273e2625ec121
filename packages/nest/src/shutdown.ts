import type { Server } from 'node:http';
import type { Resilience } from '@muruna/bundle';
import { ConfigError } from '@muruna/core';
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
 * So this module is put first in their order, and drains.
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
  server: Server,
  options: NestShutdownOptions = {},
): Record<'drain' | 'close', () => Promise<unknown>> {
  let isSignalled = false;
  let stopWatching: (() => void) | undefined;
  let startHooks!: () => void;
  let endHooks!: () => void;
  const drained = new Promise<void>((resolve) => (startHooks = resolve));
  const hooksEnded = new Promise<void>((resolve) => (endHooks = resolve));

  // The getter below would hide a bad delay until the signal.
  if (options.delayMs !== undefined && !(Number.isFinite(options.delayMs) && options.delayMs >= 0)) {
    throw new ConfigError('MurunaModule: shutdown.delayMs must be a number of milliseconds, 0 or more.');
  }
  const shutdown = resilience.gracefulShutdown(server, {
    ...options,
    signals: [],
    // A test that closes its application has no load balancer to wait for.
    get delayMs(): number | undefined {
      return isSignalled ? options.delayMs : 0;
    },
    onDrained(): Promise<void> {
      startHooks();
      return hooksEnded;
    },
  });
  server.once('listening', () => {
    stopWatching = watchSignals(() => (isSignalled = true));
  });

  return {
    drain(): Promise<unknown> {
      stopWatching?.();
      return Promise.race([shutdown(), drained]);
    },
    close(): Promise<unknown> {
      endHooks();
      return shutdown();
    },
  };
}
