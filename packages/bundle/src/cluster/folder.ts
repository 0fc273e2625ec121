import { hash } from 'node:crypto';
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';

/** The version of the folder's files and of the workers' messages. Each version has its own folder. */
const VERSION = 1;

/** Tells this process from an earlier one with its ID, as after a container's restart. */
const STARTED_AT = String(performance.timeOrigin);

/** Short, because a socket's path is limited to about 100 bytes. */
function digest(...parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 10);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Makes the folder that one service's workers share, and that no other user can open. Throws if it cannot. */
export function openFolder(service: string): string {
  const user = process.getuid?.();
  // Containers that share a temporary folder have their own process IDs.
  const base = join(tmpdir(), `muruna-${digest(user, hostname())}`);
  mkdirSync(base, { recursive: true, mode: 0o700 });
  const { uid, mode } = lstatSync(base);
  if (uid !== user || (mode & 0o077) !== 0) throw new Error(`${base} is not private to this user.`);
  for (const name of readdirSync(base)) {
    if (!isRunning(Number.parseInt(name, 10))) rmSync(join(base, name), { recursive: true, force: true });
  }

  // PM2's daemon is the primary of all its applications.
  const application = process.env.pm_id === undefined ? [] : [process.env.namespace, process.env.name];
  const folder = join(base, `${process.ppid}-${digest(VERSION, service, application)}`);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Takes the lowest number that no running worker has. Each step is atomic, so of two workers only one succeeds. */
export function claimSlot(folder: string): number {
  const names = readdirSync(folder);
  for (let slot = 0; ; slot++) {
    const prefix = `holder-${slot}-`;
    const holder = names.find((name) => name.startsWith(prefix));
    const mine = join(folder, prefix + process.pid);
    try {
      if (holder === undefined) {
        writeFileSync(join(folder, `slot-${slot}`), '', { flag: 'wx' });
      } else {
        const pid = Number(holder.slice(prefix.length));
        if (pid === process.pid ? readFileSync(mine, 'utf8') === STARTED_AT : isRunning(pid)) continue;
        renameSync(join(folder, holder), mine);
      }
      writeFileSync(mine, STARTED_AT);
      return slot;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== (holder === undefined ? 'EEXIST' : 'ENOENT')) throw error;
    }
  }
}

/** Systems remove temporary files that have not changed for some days. */
export function keepFresh(folder: string): void {
  const now = new Date();
  try {
    for (const name of ['.', ...readdirSync(folder)]) utimesSync(join(folder, name), now, now);
  } catch {
    // Another worker has just removed a file. The next time is soon enough.
  }
}
