import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const KEPT_OUTPUT = 4_000_000;
const running = new Set();
const folders = [];

function cleanUp() {
  for (const child of running) child.kill('SIGKILL');
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
process.on('exit', cleanUp);

/** Ends every process and removes every folder made here. The test set-up calls it after each file. */
export async function stopAll() {
  const exits = [...running].map((child) => once(child, 'exit'));
  for (const child of running) child.kill('SIGKILL');
  await Promise.all(exits);
  cleanUp();
}

export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'muruna-')));
  return folders.at(-1);
}

/** For programs that cannot pick their own. It is below the range that the kernel hands out, so it stays free. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    const server = createServer().listen(port, '127.0.0.1');
    const isFree = await once(server, 'listening').then(Boolean, () => false);
    await new Promise((resolve) => server.close(resolve));
    if (isFree) return port;
  }
}

/** Starts a program. `output` holds the end of its stdout and stderr together. */
export function start(command, args = [], { env, ...options } = {}) {
  const child = spawn(command, args, { cwd: ROOT, env: { ...process.env, ...env }, ...options });
  running.add(child);
  child.on('exit', () => running.delete(child));
  const program = {
    child,
    output: '',
    /** Resolves with the exit code, or the signal's name. */
    exited: once(child, 'close').then(([code, signal]) => code ?? signal),
    /** Resolves with the first match in the output, and fails if the program ends without one. */
    async waitFor(pattern) {
      for (let hasEnded = false; !pattern.test(program.output); ) {
        if (hasEnded) throw new Error(`${command} ended without printing ${pattern}:\n${program.output}`);
        hasEnded = await Promise.race([once(child, 'output').then(() => false), program.exited.then(() => true)]);
      }
      return pattern.exec(program.output);
    },
    stop(signal = 'SIGKILL') {
      child.kill(signal);
      return program.exited;
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => {
      program.output += text;
      if (program.output.length > 2 * KEPT_OUTPUT) program.output = program.output.slice(-KEPT_OUTPUT);
      child.emit('output');
    });
  }
  return program;
}

/** Runs a program to its end. */
export async function run(command, args, options) {
  const program = start(command, args, options);
  return { code: await program.exited, output: program.output };
}

/** Starts a Node.js program that prints `ready` and a JSON object, and adds that object's fields to the result. */
export async function startService(file, env = {}, nodeOptions = []) {
  const program = start(process.execPath, [...nodeOptions, fileURLToPath(file)], { env });
  const [, fields] = await program.waitFor(/^ready (.*)\n/m);
  return Object.assign(program, JSON.parse(fields));
}
