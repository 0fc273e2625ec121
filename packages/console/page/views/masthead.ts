import { counted, showSpan } from '@muruna/control/verdict';
import { changeSetting } from '../actions/overrides.ts';
import { button, type Child, h } from '../dom/element.ts';
import { actionButton, badge, type View } from './parts.ts';

const REDIS = { up: 'Redis up', down: 'Redis lost', none: 'no Redis' };

export function logo(): HTMLElement {
  return h('img', { src: new URL('icon.svg', import.meta.url).href, alt: 'Muruna', width: 30, height: 30 });
}

/** The header stays visible while the page scrolls, so it shows the verdict and the data's age. */
export function masthead(view: View, signOut: () => void): Child {
  const { feed, fleet } = view;
  const { service, instances, redis, access } = fleet.status;
  const { tone, headline } = view.verdict;
  const state = feed.isStale ? `${headline} · data ${showSpan(feed.ageMs)} old` : `Live · ${headline}`;
  return [
    logo(),
    h(
      'div',
      { class: 'service' },
      h('b', { title: service }, service),
      h('small', {}, `${counted(instances.length, 'instance')} · ${REDIS[redis]}`),
    ),
    h('div', { class: 'state' }, badge(tone, state), access === 'read' && badge('plain', 'Read-only token')),
    h(
      'div',
      { class: 'actions' },
      actionButton(view, changeSetting(fleet)),
      button('Sign out', signOut, { class: 'quiet' }),
    ),
  ];
}
