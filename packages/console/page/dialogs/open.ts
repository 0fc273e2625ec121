import type { Action, MenuAction } from '../actions/action.ts';
import { button, h } from '../dom/element.ts';
import { confirmChange } from './change.ts';
import { lookUp } from './count.ts';
import type { Desk } from './desk.ts';
import { showTop } from './top.ts';

function showMenu(desk: Desk, { title, actions }: MenuAction): void {
  const items = actions.map((action) =>
    button([h('b', {}, action.title), h('small', {}, action.effect)], () => openAction(desk, action)),
  );
  desk.modal.show(title, h('div', { class: 'menu' }, items), h('footer', {}, desk.modal.closeButton('Cancel')));
}

export function openAction(desk: Desk, action: Action): void {
  if (action.kind === 'change') confirmChange(desk, action);
  else if (action.kind === 'menu') showMenu(desk, action);
  else if (action.kind === 'count') lookUp(desk, action);
  else void showTop(desk, action);
}
