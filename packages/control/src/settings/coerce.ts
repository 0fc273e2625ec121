import { z } from 'zod';
import { findProblems, isGroup, schemasAt, THOUSANDS_OR_FRACTION } from './check.ts';
import { valueAt } from './paths.ts';

const NUMBER = /^[+-]?(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/;
/** These are often fractions, and hardly ever thousands. */
const FACTORS = new Set(['scale', 'cost']);
const FLAGS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

/**
 * Files and command lines give numbers and flags as text, and words in any case. This changes such text in `tree`, in
 * place, but only where the schema does not take it as it is and it can mean just one thing.
 */
export function coerceText(schema: z.ZodType, tree: unknown): void {
  for (const { path } of findProblems(schema, tree)) {
    const parent = valueAt(tree, path.slice(0, -1));
    const text = valueAt(tree, path);
    if (!isGroup(parent) || typeof text !== 'string') continue;
    const word = text.trim().toLowerCase();
    const fits = (value: unknown): boolean => schemasAt(schema, path).some((one) => z.safeParse(one, value).success);
    const name = path.at(-1) as string;
    if (THOUSANDS_OR_FRACTION.test(word) && !FACTORS.has(name) && fits(Number(word.replace('.', '')))) continue;
    parent[name] = NUMBER.test(word)
      ? Number(word.replaceAll('_', ''))
      : ([FLAGS.get(word) ?? word, word].find(fits) ?? text);
  }
}
