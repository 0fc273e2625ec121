import type { z } from 'zod';
import { findProblems, isGroup } from './check.ts';
import { valueAt } from './paths.ts';

const NUMBER = /^[+-]?\d+(?:_\d+)*(?:\.\d+)?(?:e\d+)?$/i;
const FLAGS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

/**
 * Files and command lines give numbers and flags as text. This changes such text in `tree`, in place, but only where
 * the schema does not take it as it is and it can mean just one thing.
 */
export function coerceText(schema: z.ZodType, tree: unknown): void {
  for (const { path } of findProblems(schema, tree)) {
    const parent = valueAt(tree, path.slice(0, -1));
    const text = valueAt(tree, path);
    if (!isGroup(parent) || typeof text !== 'string') continue;
    const word = text.trim().toLowerCase();
    parent[path.at(-1) as string] = NUMBER.test(word) ? Number(word.replaceAll('_', '')) : (FLAGS.get(word) ?? text);
  }
}
