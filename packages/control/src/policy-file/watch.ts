import { resolve } from 'node:path';
import { type Events, repeat, systemClock } from '@muruna/core';
import { ConflictError, type LiveSettings } from '../settings/live-settings.ts';
import { suggestion } from '../settings/nearest.ts';
import { guardPath } from '../settings/paths.ts';
import { PolicyDocument } from './policy-document.ts';
import { readPolicyText, readPolicyTextSync } from './read.ts';

const POLL_MS = 250;

/**
 * Applies a policy file now, or throws, and again whenever it changes. The path is read afresh each time, which
 * follows renames and symlink swaps where a file watcher would lose them. Returns a function that stops it.
 */
export function watchPolicyFile(path: string, settings: LiveSettings, events: Events): () => void {
  const file = resolve(path);
  let judged = readPolicyTextSync(file);
  let lastSeen = judged;
  let unchecked: PolicyDocument | undefined;

  function apply(text: string, allowsTypos = false): void {
    const document = new PolicyDocument(file, text, allowsTypos);
    try {
      settings.setFile(document.layers);
    } catch (error) {
      throw error instanceof ConflictError ? document.errorAt(error.guard, error.message) : error;
    }
    unchecked = document;
    if (!allowsTypos) events.emit('policyFile', { file, error: undefined });
  }

  /** Warns later, and does not throw, because code creates its guards after the file is read, and some only on first use. */
  function warnOfUnknownNames(document: PolicyDocument): void {
    const known = settings.names.map(guardPath);
    for (const guard of document.guards.filter((named) => !known.includes(guardPath(named)))) {
      const names = settings.names.filter(({ kind }) => kind === guard.kind).map(({ name }) => name);
      const cause = `This process has no ${guard.kind} called "${guard.name}". ${suggestion(guard.name, names)}`;
      events.emit('warning', { message: document.errorAt(guard, cause).message });
    }
  }

  async function poll(): Promise<void> {
    if (unchecked !== undefined) warnOfUnknownNames(unchecked);
    unchecked = undefined;
    const read = await readPolicyText(file).catch((error: Error) => error);
    const seen = read instanceof Error ? read.message : read;
    // A file that is still being written can look whole, so it must read the same twice running.
    const isSettled = seen === lastSeen;
    lastSeen = seen;
    if (!isSettled || seen === judged) return;
    judged = seen;
    try {
      if (read instanceof Error) throw read;
      apply(read);
    } catch (error) {
      events.emit('policyFile', { file, error: (error as Error).message });
    }
  }

  try {
    apply(judged);
  } catch (error) {
    // Format 1 allows such a file, so a service that has one must still start. It is reported until it is fixed.
    apply(judged, true);
    events.emit('policyFile', {
      file,
      error: `${(error as Error).message} Until you fix it, the file is applied as written.`,
    });
  }
  return repeat(systemClock, POLL_MS, poll);
}
