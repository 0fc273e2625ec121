import { type Fleet, readable, readDuration, showValue } from '@muruna/control/verdict';
import type { ActiveOverride, Command, RedisState } from '@muruna/core';
import { settingsOf } from '../settings.ts';
import { type ChangeAction, change, set } from './action.ts';

/** The service reads numbers and flags from text by itself, so only a time or an object needs parsing here. */
function readValue(path: string, text: string): unknown {
  if (path.endsWith('Ms')) return readDuration(text.trim()) ?? text.trim();
  try {
    return text.trimStart().startsWith('{') ? JSON.parse(text) : text.trim();
  } catch {
    throw new Error('An object must be JSON, such as {"limit":10,"windowMs":1000}.');
  }
}

export function changeSetting(fleet: Fleet, path?: string): ChangeAction {
  const settings = settingsOf(fleet);
  return change({
    label: path === undefined ? 'Change a setting' : 'Set one value',
    title: 'Change a setting',
    effect: 'Any setting of a client, policy, limit, shed or feature, by the name it has in code.',
    fields: [
      {
        name: 'path',
        label: 'Setting',
        value: path,
        // A fault has its own control, where faults are allowed.
        suggestions: [...settings.keys()].filter((each) => !/\.fault(\.\w+)?$/.test(each)),
        hint: (answers) =>
          settings.has(answers('path'))
            ? `Now ${JSON.stringify(settings.get(answers('path')))}`
            : 'Such as clients.shipping.timeoutMs',
      },
      {
        name: 'value',
        label: 'New value',
        hint: () => 'A number, a time such as 2s, a word, true, false or a JSON object',
      },
    ],
    command: (answers) => set(answers('path').trim(), readValue(answers('path').trim(), answers('value'))),
  });
}

/** Undoing by ID leaves a later override of the same setting alone. Without Redis, the next instance to answer may not know it. */
export function undoCommand({ id, path }: { id: string; path: string }, redis: RedisState): Command {
  return { command: 'undo', id: redis === 'down' ? path : id };
}

/** What undo or expiry brings. There is no one value for a limit that a function gives. */
export function showUndoTo(undoTo: unknown): string {
  return showValue(undoTo ?? 'what the code or the policy file says');
}

export function undo(override: ActiveOverride, redis: RedisState): ChangeAction {
  const { path, value, undoTo } = override;
  return change({
    label: 'Undo',
    title: `Undo ${path} = ${showValue(value)}`,
    effect: `The setting goes back to ${showUndoTo(readable(override.path, undoTo))}.`,
    lifetime: 'none',
    command: () => undoCommand(override, redis),
  });
}

export const UNDO_ALL: ChangeAction = change({
  label: 'Undo all',
  title: 'Undo every override',
  effect: "Every setting goes back to what the code or the policy file says. That includes other people's changes.",
  lifetime: 'none',
  isHarsh: true,
  command: () => ({ command: 'undo', all: true }),
});
