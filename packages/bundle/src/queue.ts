import { optionsCheck } from '@muruna/control/settings';
import { type CodeOptions, NAMED, type Named, setting } from '@muruna/core';
import type { Parts } from './parts.ts';

const OPTIONS = {
  /** Asked whenever someone looks, so it must answer at once. */
  depth: setting.required(setting.callback<() => number>()),
  /** The depth at which it is full. */
  capacity: setting.amount(),
};

export interface QueueOptions extends Named, CodeOptions<typeof OPTIONS> {}

const checkOptions = optionsCheck('queue', NAMED, OPTIONS);

export function addQueue({ runtime }: Parts, options: QueueOptions): void {
  checkOptions(options);
  runtime.guards.add({ kind: 'queue', name: options.name, capacity: options.capacity, depth: () => options.depth() });
}
