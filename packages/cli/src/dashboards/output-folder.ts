import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { EXIT, Failure } from '../failure.ts';
import type { Choices } from './blanks.ts';
import { CHOICES } from './choices.ts';

const RECEIPT_FILE = 'muruna-dashboards.json';
const RECEIPT = z.object({ choices: CHOICES, sha256: z.record(z.string(), z.string()) });

/** What the last run chose and wrote. It tells a user's edit from an older version's file. */
export type Receipt = z.infer<typeof RECEIPT>;

export interface Plan {
  /** Missing, or as the last run left them. */
  readonly writable: string[];
  readonly unchanged: string[];
  readonly edited: string[];
}

/** Git may change line ends on checkout, which is no edit. */
function digest(text: string): string {
  return hash('sha256', text.replaceAll('\r\n', '\n'));
}

export function readReceipt(folder: string): Receipt | undefined {
  const file = join(folder, RECEIPT_FILE);
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  try {
    return RECEIPT.parse(JSON.parse(text));
  } catch {
    throw new Failure(EXIT.refused, `${file} is damaged. Restore it, or delete it and give your objectives again.`);
  }
}

export function plan(folder: string, files: Map<string, string>, receipt: Receipt | undefined): Plan {
  const result: Plan = { writable: [], unchanged: [], edited: [] };
  for (const [path, text] of files) {
    const file = join(folder, path);
    const found = existsSync(file) ? digest(readFileSync(file, 'utf8')) : undefined;
    if (found === digest(text)) result.unchanged.push(path);
    else if (found === undefined || found === receipt?.sha256[path]) result.writable.push(path);
    else result.edited.push(path);
  }
  return result;
}

export function write(folder: string, files: Map<string, string>, paths: string[], choices: Choices): void {
  for (const [path, text] of files) {
    if (!paths.includes(path)) continue;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const sha256 = Object.fromEntries([...files].map(([path, text]) => [path, digest(text)]));
  writeFileSync(join(folder, RECEIPT_FILE), `${JSON.stringify({ choices, sha256 }, null, 2)}\n`);
}
