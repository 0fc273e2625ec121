import { readFileSync, type Stats, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { PolicyFileError } from './policy-document.ts';

const MAX_BYTES = 1024 * 1024;

const utf8 = new TextDecoder();

function checkSize(stats: Stats): void {
  if (!stats.isFile()) throw new Error('it is not a regular file');
  if (stats.size > MAX_BYTES) throw new Error('it is over 1 MiB');
}

function unreadable(file: string, error: unknown): PolicyFileError {
  const { code, message } = error as NodeJS.ErrnoException;
  const cause = code === 'ENOENT' ? 'it does not exist' : (code ?? message);
  return new PolicyFileError(file, [{ line: 1, message: `The file cannot be read: ${cause}.` }]);
}

export function readPolicyTextSync(file: string): string {
  try {
    checkSize(statSync(file));
    return utf8.decode(readFileSync(file));
  } catch (error) {
    throw unreadable(file, error);
  }
}

export async function readPolicyText(file: string): Promise<string> {
  try {
    checkSize(await stat(file));
    return utf8.decode(await readFile(file));
  } catch (error) {
    throw unreadable(file, error);
  }
}
