import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { EXIT, Failure } from '../failure.ts';
import { type Choices, DEFAULT_CHOICES } from './blanks.ts';
import { CHOICES } from './choices.ts';
import { renderFiles } from './shipped.ts';

const RECEIPT_FILE = 'muruna-dashboards.json';
const RECEIPT = z.object({ choices: CHOICES, sha256: z.record(z.string(), z.string()) });

export interface Request extends Partial<Choices> {
  readonly out: string;
  readonly keepEdited?: true;
  readonly force?: true;
}

export interface Result {
  readonly out: string;
  readonly choices: Choices;
  readonly written: string[];
  readonly unchanged: string[];
  readonly kept: string[];
}

/** Git may change line ends on checkout, which is no edit. */
function digest(text: string): string {
  return hash('sha256', text.replaceAll('\r\n', '\n'));
}

/** What the last run chose and wrote. It shows whether a file was edited by the user, or only written by an older version. */
function readReceipt(folder: string): z.infer<typeof RECEIPT> | undefined {
  const file = join(folder, RECEIPT_FILE);
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  try {
    return RECEIPT.parse(JSON.parse(text));
  } catch {
    throw new Failure(EXIT.refused, `${file} is damaged. Restore it, or delete it and give your objectives again.`);
  }
}

/** A choice that is not given stays as the last run had it. */
export function writeFolder({ out, keepEdited, force, ...given }: Request): Result {
  const receipt = readReceipt(out);
  const choices = { ...(receipt?.choices ?? DEFAULT_CHOICES), ...given };
  const files = renderFiles(choices);

  const result: Result = { out, choices, written: [], unchanged: [], kept: [] };
  for (const [path, text] of files) {
    const file = join(out, path);
    const found = existsSync(file) ? digest(readFileSync(file, 'utf8')) : undefined;
    if (found === digest(text)) result.unchanged.push(path);
    else if (force || found === undefined || found === receipt?.sha256[path]) result.written.push(path);
    else result.kept.push(path);
  }
  if (result.kept.length > 0 && !keepEdited) {
    const lines = [
      `Nothing was written. These files in ${out} hold changes that this command did not make:`,
      ...result.kept.map((path) => `  ${path}`),
      'Add --keep-edited to write only the others, or --force to replace these too.',
      ...(choices.kubernetes ? ['To keep a label that you added by hand, give it in --labels with --force.'] : []),
    ];
    throw new Failure(EXIT.refused, lines.join('\n'), { edited: result.kept });
  }

  for (const path of result.written) {
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), files.get(path) as string);
  }
  // Files that this run no longer writes stay in the folder, and a later run may write them again.
  const sha256 = { ...receipt?.sha256, ...Object.fromEntries([...files].map(([path, text]) => [path, digest(text)])) };
  writeFileSync(join(out, RECEIPT_FILE), `${JSON.stringify({ choices, sha256 }, null, 2)}\n`);
  return result;
}
