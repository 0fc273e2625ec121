import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, start } from '../support/processes.ts';
import { eventually } from '../support/redis.ts';
import { fixture } from './support.ts';

const MIB = 1024 * 1024;
const ENDINGS = [
  ['running out of work', 0],
  ['process.exit()', 0],
  ['a crash', 1],
  ['SIGTERM', 'SIGTERM'],
  ['SIGTERM, gracefully', 0],
];

/** Runs the program with a pipe for its output, which nobody reads until `read` is called. */
function chatty(lines, ending) {
  const path = `${scratchFolder()}/pipe`;
  execFileSync('mkfifo', [path]);
  const readEnd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writeEnd = openSync(path, 'w');
  const program = start(process.execPath, [fileURLToPath(fixture('chatty.mjs'))], {
    env: { LINES: `${lines}`, ENDING: ending },
    stdio: ['ignore', writeEnd, 'pipe'],
  });
  closeSync(writeEnd);
  let reader;
  onTestFinished(() => void (reader ? reader.destroy() : closeSync(readEnd)));
  return Object.assign(program, {
    text: '',
    read() {
      reader = new Socket({ fd: readEnd, writable: false }).setEncoding('utf8');
      reader.on('data', (text) => (program.text += text));
      return new Promise((resolve) => reader.on('end', resolve));
    },
    dropped: async () => Number((await program.waitFor(/dropped (\d+)\./))[1]),
    lines: () => program.text.trimEnd().split('\n').map(JSON.parse),
  });
}

const numbersIn = (lines) => lines.map(({ line }) => line).filter((line) => line !== undefined);
const upTo = (length) => Array.from({ length }, (_, line) => line);

test.each(ENDINGS)('with output blocked, the process still ends by %s', async (ending, code) => {
  const program = chatty(6000, ending);
  expect(await program.dropped()).toBeGreaterThan(0);

  if (ending.startsWith('SIGTERM')) program.child.kill('SIGTERM');

  expect(await program.exited).toBe(code);
});

test.each(ENDINGS)('with output read, no line is lost at an end by %s', async (ending, code) => {
  // A signal with no handler gives no chance to write, so that burst is one that fits in the pipe.
  const count = ending === 'SIGTERM' ? 30 : 3000;
  const program = chatty(count, ending);
  const ended = program.read();
  expect(await program.dropped()).toBe(0);

  if (ending.startsWith('SIGTERM')) program.child.kill('SIGTERM');

  expect(await program.exited).toBe(code);
  await ended;
  expect(numbersIn(program.lines())).toEqual(upTo(count));
});

test('4 MiB is held, the rest is counted, and one line says so once output flows', async () => {
  const program = chatty(20_000, 'SIGTERM');
  const dropped = await program.dropped();

  void program.read();
  await eventually(() => expect(program.text.slice(-100)).toMatch(/was blocked"}\n$/));

  expect(numbersIn(program.lines())).toEqual(upTo(20_000 - dropped));
  expect(program.lines().filter(({ level }) => level === 40)).toMatchObject([{ dropped }]);
  // The pipe itself holds 16 pages, of up to 64 KiB each.
  expect(Buffer.byteLength(program.text)).toBeGreaterThan(4 * MIB);
  expect(Buffer.byteLength(program.text)).toBeLessThan(5 * MIB + 1000);
});
