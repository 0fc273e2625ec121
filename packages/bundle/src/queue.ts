import { field } from '@muruna/control/settings';
import type { z } from 'zod';
import { checkNamed, optionsSchema, type Parts } from './parts.ts';

export interface QueueOptions {
  name: string;
  /** Asked whenever someone looks, so it must answer at once. */
  depth(): number;
  /** The depth at which it is full. */
  capacity?: number;
}

const SCHEMA: z.ZodType = optionsSchema({ capacity: field.amount() }, { depth: field.callback() });

export function addQueue({ runtime }: Parts, options: QueueOptions): void {
  checkNamed('queue', SCHEMA, options);
  runtime.guards.add({ kind: 'queue', name: options.name, capacity: options.capacity, depth: () => options.depth() });
}
