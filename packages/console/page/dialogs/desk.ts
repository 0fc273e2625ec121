import type { Reach } from '@muruna/core';
import { type Api, ApiFailure } from '../api.ts';
import { button, type Child, h } from '../dom/element.ts';
import type { Feed } from '../feed.ts';
import type { Modal } from './modal.ts';

/** What a dialog works with. */
export interface Desk {
  readonly api: Api;
  readonly feed: Feed;
  readonly modal: Modal;
}

export interface Outcome {
  readonly title: string;
  readonly content: Child;
  /** Only a dialog shows them. */
  readonly controls: Child;
}

/** Shows an outcome whose dialog has gone. It takes no focus, and stays until it is dismissed. */
function showNotice(title: string, content: Child): void {
  const list = document.querySelector('.notices') ?? document.body.appendChild(h('div', { class: 'notices' }));
  const dismiss = button('Dismiss', () => notice.remove(), { class: 'quiet' });
  const header = h('header', {}, h('h2', {}, title), dismiss);
  const notice = h('section', { class: 'outcome', role: 'alert', 'aria-label': title }, header, content);
  list.prepend(notice);
}

/**
 * Waits for a request that changes something, and shows its outcome in the dialog that sent it, or throws for that
 * dialog's form to show. If the dialog has been closed or shows something else, the outcome becomes a notice.
 */
export async function showOutcome({ feed, modal }: Desk, subject: string, request: Promise<Outcome>): Promise<void> {
  const isStillShown = modal.watch();
  try {
    const { title, content, controls } = await request;
    if (isStillShown()) modal.show(title, content, controls);
    else showNotice(`${subject}: ${title}`, content);
  } catch (error) {
    const isRefused = error instanceof ApiFailure && error.kind !== 'unanswered';
    const doubt = isRefused ? '' : ' The change may or may not have been made: check the audit trail.';
    const message = (error as Error).message + doubt;
    if (isStillShown()) throw new Error(message);
    showNotice(`${subject}: ${isRefused ? 'Failed' : 'Not confirmed'}`, h('p', { class: 'alert' }, message));
  } finally {
    feed.refresh();
  }
}

export function isPartial({ redis, pending }: Reach): boolean {
  return redis === 'down' || pending.length > 0;
}

/** Which service and instances a change reached, and which it did not. */
export function reachOf(service: string, reach: Reach, hasCaveats: boolean = false): Child {
  const tone = isPartial(reach) || hasCaveats ? 'warning' : 'good';
  return [
    h('p', { role: 'status', class: `reach ${tone}` }, h('b', {}, h('bdi', {}, service)), `: ${reach.summary}`),
    h('details', {}, h('summary', {}, 'Instances that have it'), h('small', {}, reach.applied.join(', '))),
  ];
}
