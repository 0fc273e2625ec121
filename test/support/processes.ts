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
/** Programs that failed by themselves, and whose exit the test has not read. */
const dead = new Set();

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

/** The test set-up calls it after each test, so that the output of a dead program cannot pass for a result. */
export function failIfAProgramDied() {
  const reports = [...dead].map(({ child, output }) => {
    const command = child.spawnargs.join(' ').slice(0, 200);
    return `A child process died with ${child.exitCode ?? child.signalCode}: ${command}\n${output.slice(-2000)}`;
  });
  dead.clear();
  if (reports.length > 0) throw new Error(reports.join('\n'));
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

/**
 * Starts a program. `output` holds the end of its stdout and stderr together. If it ends with a signal or a code other
 * than 0, the test fails, unless the test has stopped it, killed it with SIGKILL or read `exited`.
 */
export function start(command, args = [], { env, ...options } = {}) {
  const child = spawn(command, args, { cwd: ROOT, env: { ...process.env, ...env }, ...options });
  running.add(child);
  const exited = once(child, 'close').then(([code, signal]) => code ?? signal);
  let isExitExpected = false;
  child.on('exit', (code, signal) => {
    running.delete(child);
    if (code !== 0 && !isExitExpected && !(child.killed && signal === 'SIGKILL')) dead.add(program);
  });
  const program = {
    child,
    output: '',
    /** Resolves with the exit code, or the signal's name. */
    get exited() {
      isExitExpected = true;
      dead.delete(program);
      return exited;
    },
    /** Resolves with the first match in the output, and fails if the program ends without one. */
    async waitFor(pattern) {
      for (let hasEnded = false; !pattern.test(program.output); ) {
        if (hasEnded) throw new Error(`${command} ended without printing ${pattern}:\n${program.output}`);
        hasEnded = await Promise.race([once(child, 'output').then(() => false), exited.then(() => true)]);
      }
      return pattern.exec(program.output);
    },
    stop(signal = 'SIGKILL') {
      // A program that has already died is not excused by the test's clean-up.
      if (child.kill(signal)) isExitExpected = true;
      return exited;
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

/** Runs a program to its end. If the program fails, so does the test, unless the test reads `code`. */
export async function run(command, args, options) {
  const program = start(command, args, options);
  const [code, signal] = await once(program.child, 'close');
  return {
    get code() {
      dead.delete(program);
      return code ?? signal;
    },
    output: program.output,
  };
}

/** Starts a Node.js program that prints `ready` and a JSON object, and adds that object's fields to the result. */
export async function startService(file, env = {}, nodeOptions = []) {
  const program = start(process.execPath, [...nodeOptions, fileURLToPath(file)], { env });
  const [, fields] = await program.waitFor(/^ready (.*)\n/m);
  return Object.assign(program, JSON.parse(fields));
}
