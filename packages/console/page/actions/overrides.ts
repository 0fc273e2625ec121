import type { AuditEntry } from '@muruna/core';
import { type Fleet, settingsOf } from '../fleet.ts';
import { showValue } from '../format.ts';
import { type ChangeAction, change, set } from './action.ts';

/** The service reads numbers and flags from text by itself, so only an object needs parsing here. */
function readValue(text: string): unknown {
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
        suggestions: [...settings.keys()],
        hint: (answers) =>
          settings.has(answers('path'))
            ? `Now ${JSON.stringify(settings.get(answers('path')))}`
            : 'Such as clients.shipping.timeoutMs',
      },
      { name: 'value', label: 'New value', hint: () => 'A number, a word, true, false or a JSON object' },
    ],
    command: (answers) => set(answers('path').trim(), readValue(answers('value'))),
  });
}

export function undo({ id, path, value }: AuditEntry): ChangeAction {
  return change({
    label: 'Undo',
    title: `Undo ${path} = ${showValue(value)}`,
    effect: 'The setting goes back to what the code or the policy file says.',
    lifetime: 'none',
    command: () => ({ command: 'undo', id }),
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
