import { type AnyLimit, counted, sentences, showNumber, showSpan } from '@muruna/control/verdict';
import type { TopClient, TopResult } from '@muruna/core';
import type { ClientsAction } from '../actions/action.ts';
import { button, type Child, h } from '../dom/element.ts';
import { badge, type Column, figure, table, titled } from '../views/parts.ts';
import { clientButtons } from './client-buttons.ts';
import type { Desk } from './desk.ts';

function ranking(desk: Desk, limit: AnyLimit, title: string, clients: readonly TopClient[]): Child {
  const columns: Column<TopClient>[] = [
    { title: 'Client', cell: ({ client, label }) => titled(client, label ?? '') },
    { title: 'Requests', kind: 'number', cell: ({ requests }) => figure(requests) },
    { title: 'Refused', kind: 'number', cell: ({ refused }) => figure(refused, 'warning') },
    {
      title: 'Limit',
      kind: 'number',
      cell: ({ quota }) => (quota === 0 ? badge('warning', 'blocked') : figure(quota)),
    },
    {
      title: 'Controls',
      kind: 'controls',
      cell: ({ client, quota, label }) => clientButtons(desk, limit, client, quota, label),
    },
  ];
  const content = table(columns, clients, ({ client }) => client);
  return clients.length > 0 && h('section', { class: 'panel', 'aria-label': title }, h('h3', {}, title), content);
}

function scopeOf({ requests, spanMs, instances, redis, missing }: TopResult): string {
  return sentences(
    `${showNumber(requests)} requests in the last ${showSpan(spanMs)}, on ${counted(instances, 'instance')}.`,
    redis !== 'up' && 'Without Redis, only the instance that answered is counted.',
    missing.length > 0 && `${counted(missing.length, 'other instance')} did not answer.`,
  );
}

export async function showTop(desk: Desk, action: ClientsAction): Promise<void> {
  const { api, modal } = desk;
  const { title, limit } = action;
  modal.show(title, h('p', { role: 'status' }, 'Asking every instance…'), h('footer', {}, modal.closeButton('Cancel')));
  const isStillShown = modal.watch();
  let content: Child;
  try {
    const top = await api.ask('top', { limit: limit.path });
    content = [
      h('p', { role: 'status', class: 'reach' }, top.summary),
      h('p', {}, scopeOf(top)),
      h(
        'div',
        { class: 'rankings' },
        ranking(desk, limit, 'Most refused', top.mostRefused),
        ranking(desk, limit, 'Busiest', top.busiest),
      ),
    ];
  } catch (error) {
    content = h('p', { role: 'alert', class: 'alert' }, (error as Error).message);
  }
  if (!isStillShown()) return;
  const refresh = button('Refresh', () => void showTop(desk, action));
  modal.show(title, content, h('footer', {}, refresh, modal.closeButton('Done', true)));
}
