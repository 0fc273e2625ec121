import { type AnyLimit, sentences, showNumber, showSpan } from '@muruna/control/verdict';
import type { CountResult } from '@muruna/core';
import type { Answers, ClientsAction, Field } from '../actions/action.ts';
import { limitClient } from '../actions/limits.ts';
import { undo } from '../actions/overrides.ts';
import type { ApiFailure } from '../api.ts';
import { button, type Child, h } from '../dom/element.ts';
import { confirmChange } from './change.ts';
import { clientButtons } from './client-buttons.ts';
import { type Desk, isPartial, type Outcome, reachOf, showOutcome } from './desk.ts';
import { form, REASON } from './form.ts';

const NO_COUNT = 'No count was found under that exact key. Top clients lists the clients that have one.';

function describe({ used, quota, remaining, resetMs, lockedOutMs, isEstimate, isSubnet }: CountResult): string {
  if (isSubnet) {
    const own = quota === 0 ? ', and is blocked' : quota === null ? '' : `, and a limit of ${showNumber(quota)}`;
    return `Each client in this subnet has a count of its own${own}.`;
  }
  return sentences(
    quota === 0 && 'It is blocked.',
    lockedOutMs > 0 && `It is locked out for ${showSpan(lockedOutMs)}.`,
    `${isEstimate ? 'About ' : ''}${showNumber(used ?? 0)} used${remaining === null ? '' : `, ${showNumber(remaining)} left`}.`,
    !!used && `All of it is free again in ${showSpan(resetMs)}.`,
    quota === null
      ? 'It has not called lately, so its limit is unknown.'
      : quota > 0 && `Its limit is ${showNumber(quota)}.`,
  );
}

const CLIENT: Field = {
  name: 'client',
  label: 'Client',
  maxLength: 4096,
  hint: () => 'An address, a subnet, a key, or an ID from the top clients',
};

/** Ends the override that blocks the client. Where the code or the policy file does, it offers a limit instead. */
function unblockButton(desk: Desk, limit: AnyLimit, { client, quota, blockedBy }: CountResult): Child {
  const { overrides, redis, access } = desk.feed.status;
  const block = overrides.find(({ id }) => id === blockedBy?.id);
  const action = block ? undo(block, redis) : limitClient(limit, client, null);
  return quota === 0 && access === 'write' && button('Unblock', () => confirmChange(desk, action));
}

function clearedOutcome(desk: Desk, guard: AnyLimit, count: CountResult): Outcome {
  const { service, limit, client, used, quota, reach } = count;
  const doubts = [reach && isPartial(reach) && 'not everywhere', quota === 0 && 'still blocked'].filter(Boolean);
  const cleared = used === null ? 'Its count is cleared.' : `Its count went from ${showNumber(used)} to 0.`;
  const isNone = used === 0 && count.lockedOutMs === 0;
  const text = isNone ? NO_COUNT : cleared;
  const title = isNone ? 'No count found' : 'Cleared';
  return {
    title: doubts.length > 0 ? `Cleared, but ${doubts.join(' and ')}` : title,
    content: [h('p', {}, `${client} in ${limit}: ${text}`), !!reach && reachOf(service, reach)],
    controls: h('footer', {}, unblockButton(desk, guard, count), desk.modal.closeButton('Done', true)),
  };
}

/** Asks for the client too, unless it is given. */
function clearingForm(desk: Desk, limit: AnyLimit, client?: string): HTMLElement {
  const { name } = limit;
  const reason = { ...REASON, hint: () => 'Clearing gives the client its whole quota back, and cannot be undone' };
  return form({
    fields: client === undefined ? [CLIENT, reason] : [reason],
    submitLabel: 'Clear count',
    others: desk.modal.closeButton('Close'),
    submit: (answers) => {
      const request = {
        limit: name,
        client: client ?? answers('client').trim(),
        clear: true,
        reason: answers('reason'),
      };
      const outcome = desk.api.ask('counts', request).then((count) => clearedOutcome(desk, limit, count));
      return showOutcome(desk, `Clear a count in ${name}`, outcome);
    },
  });
}

function showCount(desk: Desk, limit: AnyLimit, client: string, count: CountResult): void {
  const { feed, modal } = desk;
  const canClear = feed.status.access === 'write' && (count.used !== 0 || count.lockedOutMs > 0);
  modal.show(
    `${count.client} in ${count.limit}`,
    h('p', { role: 'status', class: 'reach' }, describe(count)),
    feed.status.redis !== 'up' && h('p', {}, 'Without Redis, this is the count of the one instance that answered.'),
    clientButtons(desk, limit, count.client, count.quota),
    canClear ? clearingForm(desk, limit, client) : h('footer', {}, modal.closeButton('Done', true)),
  );
}

/** A count that cannot be read can still be cleared. */
function showUnreadable(desk: Desk, { title, limit }: ClientsAction, why: string, client?: string): void {
  const { feed, modal } = desk;
  modal.show(
    title,
    h('p', { role: 'status', class: 'reach warning' }, `The count cannot be read, because ${why}.`),
    feed.status.access === 'write'
      ? clearingForm(desk, limit, client)
      : h('footer', {}, modal.closeButton('Done', true)),
  );
}

export function lookUp(desk: Desk, action: ClientsAction): void {
  const { api, feed, modal } = desk;
  const { title, limit } = action;
  if (!limit.instances.some(({ id }) => id === feed.status.instances[0]?.id)) {
    showUnreadable(desk, action, `only another instance has this limit, such as ${limit.instances[0]?.id}`);
    return;
  }
  const submit = async (answers: Answers): Promise<void> => {
    const client = answers('client').trim();
    const isStillShown = modal.watch();
    const count = await api
      .ask('counts', { limit: limit.name, client })
      .catch((failure: ApiFailure) => (failure.kind === 'store' ? undefined : Promise.reject(failure)));
    if (!isStillShown()) return;
    if (count === undefined) showUnreadable(desk, action, "the limit's store is unavailable", client);
    else showCount(desk, limit, client, count);
  };
  modal.show(title, form({ fields: [CLIENT], submitLabel: 'Look up', others: modal.closeButton('Cancel'), submit }));
}
