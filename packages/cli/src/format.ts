import { showSpan } from '@muruna/control/verdict';
import Table from 'cli-table3';
import type { Command } from 'commander';

const LINES = ['top', 'top-mid', 'top-left', 'top-right', 'bottom', 'bottom-mid', 'bottom-left', 'bottom-right'];
const NO_BORDERS = Object.fromEntries(
  [...LINES, 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'].map((part) => [part, '']),
);

/** Names and reasons are other people's text, and must not reach the terminal as escape codes. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

export function plain(text: string): string {
  return text.replace(UNPRINTABLE, ' ');
}

/** `JSON.stringify` leaves some characters that a terminal obeys. Escaped, they parse to the same text. */
export function showJson(value: object): string {
  return JSON.stringify(value, null, 2).replace(UNPRINTABLE, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function showValue(value: unknown): string {
  if (value === null || value === undefined) return '(unset)';
  return plain(typeof value === 'string' ? value : JSON.stringify(value));
}

/** Such as `250ms` or `1h 5m`. */
export function showDuration(ms: number): string {
  return ms < 1000 ? `${Math.max(0, Math.round(ms))}ms` : showSpan(ms);
}

export function showTime(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** No lines when there are no rows. */
export function table(head: string[], rows: readonly (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  const style = { head: [], border: [], 'padding-left': 0, 'padding-right': 0 };
  const grid = new Table({ head, style, chars: { ...NO_BORDERS, left: '  ', middle: '  ' } });
  grid.push(...rows.map((row) => row.map((cell) => plain(String(cell)))));
  const lines = grid.toString().split('\n');
  return [...lines.map((line) => line.trimEnd()), ''];
}

export function print(command: Command, result: object, lines: () => string[]): void {
  console.log(command.optsWithGlobals().json ? showJson(result) : lines().map(plain).join('\n').trimEnd());
}
