import type { CountResult } from '@muruna/core';
import type { CountAction } from '../actions/action.ts';
import { h } from '../dom/element.ts';
import type { Limit } from '../fleet.ts';
import { sentences, showNumber, showSpan } from '../format.ts';
import { clientButtons } from './client-buttons.ts';
import { type Desk, written } from './desk.ts';
import { form, REASON } from './form.ts';

function describe({ used, quota, remaining, resetMs, lockedOutMs, isEstimate, isCleared, reach }: CountResult): string {
  if (used === null) return sentences('Its count is cleared.', reach?.summary ?? '');
  if (isCleared) return `Its count went from ${showNumber(used)} to 0.`;
  return sentences(
    quota === 0 && 'It is blocked.',
    lockedOutMs > 0 && `It is locked out for ${showSpan(lockedOutMs)}.`,
    `${isEstimate ? 'About ' : ''}${showNumber(used)} used${remaining === null ? '' : `, ${showNumber(remaining)} left`}.`,
    used > 0 && `All of it is free again in ${showSpan(resetMs)}.`,
    quota === null
      ? 'It has not called lately, so its limit is unknown.'
      : quota > 0 && `Its limit is ${showNumber(quota)}.`,
  );
}

function showCount(desk: Desk, limit: Limit, client: string, count: CountResult): void {
  const { api, feed, modal } = desk;
  const canClear = feed.status.access === 'write' && (count.used !== 0 || count.lockedOutMs > 0) && !count.isCleared;
  const clearing = (): HTMLElement =>
    form({
      fields: [{ ...REASON, hint: () => 'Clearing gives the client its whole quota back, and cannot be undone' }],
      submitLabel: 'Clear count',
      others: modal.closeButton('Close'),
      submit: async (answers) => {
        const request = { limit: count.limit, client, clear: true, reason: answers('reason') };
        showCount(desk, limit, client, await written(desk, api.count(request)));
      },
    });
  modal.show(
    `${count.client} in ${count.limit}`,
    h('p', { role: 'status', class: 'reach' }, describe(count)),
    feed.status.redis !== 'up' && h('p', {}, 'Without Redis, this is the count of the one instance that answered.'),
    clientButtons(desk, limit, count.client, count.quota),
    canClear ? clearing() : h('footer', {}, modal.closeButton('Done', true)),
  );
}

export function lookUp(desk: Desk, { title, limit }: CountAction): void {
  const hint = (): string => 'An address, a key, or a handle from the top clients';
  desk.modal.show(
    title,
    form({
      fields: [{ name: 'client', label: 'Client', maxLength: 4096, hint }],
      submitLabel: 'Look up',
      others: desk.modal.closeButton('Cancel'),
      submit: async (answers) => {
        const client = answers('client').trim();
        showCount(desk, limit, client, await desk.api.count({ limit: limit.name, client }));
      },
    }),
  );
}
