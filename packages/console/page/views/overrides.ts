import type { AuditEntry } from '@muruna/core';
import { UNDO_ALL, undo } from '../actions/overrides.ts';
import { h } from '../dom/element.ts';
import { showSpan, showValue } from '../format.ts';
import { actionButton, empty, panel, type View } from './parts.ts';

function overrideRow(view: View, override: AuditEntry): HTMLElement {
  const { path, value, previous, who, reason, at, expiresAt } = override;
  const leftMs = Math.max(0, expiresAt - view.now);
  return h(
    'li',
    { 'data-key': path, class: 'override' },
    h('code', {}, path),
    h(
      'div',
      { class: 'words' },
      h('p', { class: 'transition' }, `${showValue(previous)} → `, h('b', {}, showValue(value))),
      h('small', {}, h('bdi', {}, who), reason && `: ${reason}`),
    ),
    actionButton(view, undo(override)),
    h('progress', { value: leftMs, max: expiresAt - at, 'aria-hidden': 'true' }),
    h('small', { class: 'left' }, `${showSpan(leftMs)} left`),
  );
}

export function overridesPanel(view: View): HTMLElement {
  const { overrides } = view.fleet.status;
  return panel(
    'Overrides',
    overrides.length > 1 && actionButton(view, UNDO_ALL, 'quiet'),
    h(
      'ul',
      { 'data-steady': true },
      overrides.map((override) => overrideRow(view, override)),
    ),
    overrides.length === 0 && empty('None. Every setting is as the code or the policy file has it.'),
  );
}
