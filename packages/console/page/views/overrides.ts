import { counted, readable, showSpan, showValue } from '@muruna/control/verdict';
import type { ActiveOverride, FleetCaveat } from '@muruna/core';
import { showUndoTo, UNDO_ALL, undo } from '../actions/overrides.ts';
import { type Child, h } from '../dom/element.ts';
import { actionButton, badge, empty, panel, type View } from './parts.ts';

/** The value in force on instances that ignore or cap an override. */
export function caveatNotes(caveats: readonly FleetCaveat[]): Child {
  return caveats.map(({ kind, inForce, instances }) =>
    badge('warning', `${kind} on ${counted(instances.length, 'instance')} · in force: ${showValue(inForce)}`),
  );
}

function overrideRow(view: View, override: ActiveOverride): HTMLElement {
  const { path, value, previous, undoTo, caveats, who, reason, at, expiresAt, label } = override;
  const leftMs = Math.max(0, expiresAt - view.now);
  return h(
    'li',
    { 'data-key': path, class: 'override' },
    h('code', {}, path),
    h(
      'div',
      { class: 'words' },
      !!label && h('b', {}, h('bdi', {}, label)),
      h(
        'p',
        { class: 'transition' },
        `${showValue(readable(path, previous))} → `,
        h('b', {}, showValue(readable(path, value))),
      ),
      h('small', {}, h('bdi', {}, who), reason && `: ${reason}`),
      h('small', {}, `After undo or expiry: ${showUndoTo(readable(path, undoTo))}`),
      caveatNotes(caveats),
      caveats.map(({ note }) => h('small', {}, note)),
    ),
    actionButton(view, undo(override, view.fleet.status.redis)),
    h('progress', { value: leftMs, max: expiresAt - at, 'aria-hidden': 'true' }),
    h('small', { class: 'left' }, `${showSpan(leftMs)} left`),
  );
}

export function overridesPanel(view: View): HTMLElement {
  const { overrides, redis } = view.fleet.status;
  return panel(
    'Overrides',
    overrides.length > 1 && actionButton(view, UNDO_ALL, 'quiet'),
    h(
      'ul',
      { 'data-steady': true },
      overrides.map((override) => overrideRow(view, override)),
    ),
    redis === 'down'
      ? empty(
          `${overrides.length === 0 ? 'None' : 'These are'} on the instance that answered. While Redis is lost, others may differ.`,
        )
      : overrides.length === 0 && empty('None. Every setting is as the code or the policy file has it.'),
  );
}
