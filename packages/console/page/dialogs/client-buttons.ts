import type { AnyLimit } from '@muruna/control/verdict';
import { blockClient, limitClient } from '../actions/limits.ts';
import { button, type Child, h } from '../dom/element.ts';
import { confirmChange } from './change.ts';
import type { Desk } from './desk.ts';

/** What can be done to one client, named by its handle. Nothing, with a token that can only read. */
export function clientButtons(
  desk: Desk,
  limit: AnyLimit,
  client: string,
  quota: number | null,
  label?: string | null,
): Child {
  const actions = [
    ...(quota === 0 ? [] : [blockClient(limit, client, label)]),
    limitClient(limit, client, quota, label),
  ];
  const buttons = actions.map((action) =>
    button(action.label, () => confirmChange(desk, action), { title: action.title }),
  );
  return desk.feed.status.access === 'write' && h('div', { class: 'actions' }, buttons);
}
