import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';

/** The value of the last such flag that Node.js was given. */
function flag(name: string): number | undefined {
  const given = [process.env.NODE_OPTIONS, ...process.execArgv].join(' ').replaceAll('_', '-');
  return Number([...given.matchAll(new RegExp(`--${name}[= ]([\\d.]+)`, 'g'))].at(-1)?.[1]) || undefined;
}

/**
 * A process dies when its old space is full. V8's limit adds the space for new objects, which is a small part of it by
 * default, but does not shrink with these flags: on Node.js 24 it makes 256 MB into 448.
 */
function heapLimit(): number {
  const percent = flag('max-old-space-size-percentage');
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const oldSpace = percent ? (memory * percent) / 100 : (flag('max-old-space-size') ?? Infinity) * 2 ** 20;
  return Math.min(Math.round(oldSpace), getHeapStatistics().heap_size_limit);
}

/** Read at once, since an application may later change NODE_OPTIONS for its children. */
export const HEAP_LIMIT: number = heapLimit();
