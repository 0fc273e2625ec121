import type { Problem } from '@muruna/control/verdict';
import { h } from '../dom/element.ts';
import { actionsFor } from '../problems/controls.ts';
import { actionButton, type View } from './parts.ts';

function problemRow(view: View, { key, level, title, detail, controls }: Problem): HTMLElement {
  const actions = controls.flatMap((control) => actionsFor(control, view.fleet));
  const buttons = actions.map((action, index) => actionButton(view, action, index === 0 ? 'primary' : undefined));
  return h(
    'li',
    { 'data-key': key, class: `problem ${level}` },
    h('span', { class: 'sign', role: 'img', 'aria-label': level }),
    h('div', { class: 'words' }, h('h2', {}, title), h('p', {}, detail)),
    h('div', { class: 'actions' }, buttons),
  );
}

export function problemsPanel(view: View): HTMLElement {
  const { tone, headline, detail } = view.verdict;
  return h(
    'section',
    { class: 'panel triage', 'data-key': 'triage', 'aria-label': 'What is wrong' },
    h(
      'div',
      { class: `verdict ${tone}` },
      h('span', { class: 'sign' }),
      h('div', {}, h('h1', { tabindex: -1, 'aria-live': 'polite' }, headline), h('p', {}, detail)),
    ),
    h(
      'ul',
      { 'data-steady': true },
      view.problems.map((problem) => problemRow(view, problem)),
    ),
  );
}
