import type { Change, ChangeResult } from '@muruna/core';
import type { ChangeAction, Field } from '../actions/action.ts';
import { h } from '../dom/element.ts';
import { showMoment, showSpan, showValue } from '../format.ts';
import { type Desk, written } from './desk.ts';
import { form, REASON } from './form.ts';

const MINUTE = 60_000;

function howLong(usual: number, ...minutes: number[]): Field {
  return {
    name: 'forMs',
    label: 'For how long',
    value: usual * MINUTE,
    choices: minutes.map((count) => [count * MINUTE, showSpan(count * MINUTE)]),
    hint: () => 'Then it undoes itself',
  };
}

const LIFETIMES = {
  override: [howLong(60, 5, 15, 60, 240, 1440, 10_080)],
  fault: [howLong(5, 1, 5, 15, 60)],
  none: [],
};

function changeItem({ path, from, to, expiresAt }: Change, now: number): HTMLElement {
  return h(
    'li',
    {},
    h('code', {}, path),
    h('p', { class: 'transition' }, `${showValue(from)} → `, h('b', {}, showValue(to))),
    expiresAt !== null && h('small', {}, `Expires in ${showSpan(expiresAt - now)}, at ${showMoment(expiresAt, now)}`),
  );
}

function showResult(desk: Desk, { changes, reach }: ChangeResult): void {
  const { api, feed, modal } = desk;
  const done = modal.closeButton('Done', true);
  if (changes.length === 0) {
    modal.show('Nothing to change', h('p', {}, 'It is so already.'), h('footer', {}, done));
    return;
  }
  // An action sets one path, so it makes at most one override.
  const override = changes.find(({ action }) => action === 'set');
  const isPartial = reach.redis === 'down' || reach.pending.length > 0;
  const undoForm = (id: string): HTMLElement =>
    form({
      fields: [],
      submitLabel: 'Undo',
      others: done,
      submit: async () => showResult(desk, await written(desk, api.change({ command: 'undo', id }))),
    });
  modal.show(
    `${override ? 'Changed' : 'Undone'}${isPartial ? ', but not everywhere' : ''}`,
    h(
      'ul',
      { class: 'changes' },
      changes.map((change) => changeItem(change, feed.now)),
    ),
    h('p', { role: 'status', class: `reach ${isPartial ? 'warning' : 'good'}` }, reach.summary),
    override ? h('div', { class: 'afterthought' }, undoForm(override.id)) : h('footer', {}, done),
  );
}

/** Asks how long and why, sends the command, and shows how far it got. */
export function confirmChange(desk: Desk, action: ChangeAction): void {
  const { api, modal } = desk;
  modal.show(
    action.title,
    h('p', {}, action.effect),
    form({
      fields: [...(action.fields ?? []), ...LIFETIMES[action.lifetime], REASON],
      submitLabel: action.fields && !action.isHarsh ? 'Apply' : action.label,
      isHarsh: action.isHarsh,
      others: modal.closeButton('Cancel'),
      submit: async (answers) => {
        const forMs = Number(answers('forMs')) || undefined;
        const request = { ...action.command(answers), forMs, reason: answers('reason') };
        showResult(desk, await written(desk, api.change(request)));
      },
    }),
  );
}
