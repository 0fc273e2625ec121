import {
  drainPath,
  type Feature,
  fullness,
  type InstanceState,
  isAnswering,
  NEARLY_FULL,
  othersServing,
  type Queue,
  queuesOf,
  showNumber,
  showSpan,
  showVitals,
  type Vitals,
} from '@muruna/control/verdict';
import { switchFeature } from '../actions/inbound.ts';
import { drain } from '../actions/serving.ts';
import { type Child, h } from '../dom/element.ts';
import { actionButton, badge, panel, type Tone, type View } from './parts.ts';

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
  // Every dependency has a bulkhead, and many empty ones would bury the rest.
  const queues = queuesOf(fleet).filter(
    ({ kind, depth }) => kind !== 'bulkhead' || depth !== 0 || fleet.dependencies.length <= 6,
  );
  return listPanel('Queues', aside, queues.map(queueRow));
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

const MAX_INSTANCES_SHOWN = 20;

const STATE_TONES: Record<InstanceState, Tone> = {
  ready: 'good',
  draining: 'warning',
  drained: 'warning',
  'not answering': 'critical',
  silent: 'critical',
  restarted: 'warning',
  stopped: 'plain',
};

function instanceRow(view: View, vitals: Vitals): HTMLElement {
  const { now } = view;
  const { instances, overrides } = view.fleet.status;
  const mayDrain =
    isAnswering(vitals) &&
    vitals.instance.serving !== undefined &&
    !overrides.some(({ path }) => path === drainPath(vitals.instance)) &&
    othersServing(vitals.instance, instances, overrides).length > 0;
  const { id, startedAt, ageMs, policyFile, allowsFaults, version, memory } = vitals.instance;
  const shown = showVitals(vitals);
  const facts = (...parts: unknown[]): HTMLElement => h('small', {}, parts.filter(Boolean).join(' · '));
  return row(
    id,
    [
      h('b', {}, id),
      facts(
        `${shown.requests} requests`,
        `${shown.errors} 5xx`,
        vitals.stuck > 0 && `${showNumber(vitals.stuck)} stuck`,
        vitals.p50Ms !== null && `p50 ${shown.p50} · p99 ${shown.p99}`,
      ),
      facts(
        isAnswering(vitals) ? `up ${showSpan(now - startedAt)}` : `last report ${showSpan(ageMs)} ago`,
        memory && `${shown.memory} · heap ${shown.heap}`,
        version && `version ${version}`,
        allowsFaults && 'allows faults',
      ),
    ],
    typeof policyFile?.error === 'string' && badge('warning', 'policy file rejected'),
    badge(STATE_TONES[vitals.state], vitals.state),
    mayDrain && actionButton(view, drain(vitals.instance)),
  );
}

export function instancesPanel(view: View): Child {
  const { vitals } = view.fleet;
  const aside =
    vitals.length > MAX_INSTANCES_SHOWN
      ? `Last minute; the worst ${MAX_INSTANCES_SHOWN} of ${vitals.length}`
      : 'Last minute';
  return listPanel(
    'Instances',
    aside,
    vitals.slice(0, MAX_INSTANCES_SHOWN).map((each) => instanceRow(view, each)),
  );
}
