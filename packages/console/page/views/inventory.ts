import { fullness, NEARLY_FULL, type Queue, queuesOf } from '@muruna/control/verdict';
import type { InstanceReport } from '@muruna/core';
import { switchFeature } from '../actions/inbound.ts';
import { type Child, h } from '../dom/element.ts';
import type { Feature } from '../fleet.ts';
import { showNumber, showSpan } from '../format.ts';
import { actionButton, badge, panel, titled, type View } from './parts.ts';

function row(key: string, words: Child, ...rest: Child[]): HTMLElement {
  return h('li', { 'data-key': key, class: 'item' }, h('div', { class: 'words' }, words), rest);
}

function listPanel(title: string, aside: string, rows: readonly HTMLElement[]): Child {
  return rows.length > 0 && panel(title, aside, h('ul', { 'data-steady': true }, rows));
}

function queueRow(queue: Queue): HTMLElement {
  const { key, name, kind, depth, capacity } = queue;
  const share = Math.min(1, fullness(queue));
  const amount = depth === null ? 'unreadable' : showNumber(depth);
  return row(
    key,
    [h('b', {}, name), h('span', { class: 'note' }, kind)],
    h(
      'span',
      { class: 'figure' },
      amount,
      capacity !== null && h('span', { class: 'note' }, `of ${showNumber(capacity)}`),
    ),
    h('progress', {
      value: share,
      class: capacity === null ? 'unbounded' : share >= NEARLY_FULL && 'critical',
      'aria-hidden': 'true',
    }),
  );
}

export function queuesPanel({ fleet }: View): Child {
  const aside = fleet.status.instances.length > 1 ? 'Waiting now, on the fullest instance' : 'Waiting now';
  return listPanel('Queues', aside, queuesOf(fleet).map(queueRow));
}

export function featuresPanel(view: View): Child {
  const featureRow = (feature: Feature): HTMLElement =>
    row(
      feature.path,
      h('b', {}, feature.name),
      feature.first.settings.enabled ? badge('good', 'on') : badge('warning', 'off'),
      actionButton(view, switchFeature(feature)),
    );
  return listPanel('Features and jobs', '', view.fleet.features.map(featureRow));
}

export function instancesPanel({ fleet, now }: View): Child {
  const { instances } = fleet.status;
  const instanceRow = ({ id, startedAt, isDraining, policyFile, allowsFaults }: InstanceReport): HTMLElement =>
    row(
      id,
      titled(id, `up ${showSpan(now - startedAt)}${allowsFaults ? ' · allows faults' : ''}`),
      typeof policyFile?.error === 'string' && badge('warning', 'policy file rejected'),
      isDraining ? badge('warning', 'draining') : badge('good', 'ready'),
    );
  return listPanel('Instances', '', instances.toSorted((a, b) => a.id.localeCompare(b.id)).map(instanceRow));
}
