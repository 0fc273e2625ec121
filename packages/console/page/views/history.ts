import { everyInstance, readable, sentences, showSpan, showValue } from '@muruna/control/verdict';
import type { AbsentInstance, AuditEntry, InstanceStatus, RecentEvent } from '@muruna/core';
import { type Child, h } from '../dom/element.ts';
import { showMoment } from '../times.ts';
import { empty, panel, type View } from './parts.ts';

const MAX_LINES = 100;

interface SharedEvent extends RecentEvent {
  /** An instance's ID for each time that it happened. */
  readonly ids: string[];
}

/** The one event that an instance cannot report itself. */
function lossOf(instance: InstanceStatus | AbsentInstance, now: number): RecentEvent[] {
  if (!('state' in instance) || instance.state === 'stopped' || instance.freezesWhenIdle) return [];
  return [{ at: now - instance.ageMs, level: 'warning', text: 'Stopped reporting, without a shutdown' }];
}

/** Newest first. An event that repeats is one line, so that a probing breaker does not bury the rest. */
function eventsOf(instances: readonly (InstanceStatus | AbsentInstance)[], now: number): SharedEvent[] {
  const all = instances.flatMap((instance) =>
    [...instance.events, ...lossOf(instance, now)].map((event) => ({ ...event, id: instance.id })),
  );
  const lines = new Map<string, SharedEvent>();
  for (const { id, ...event } of all.reverse().sort((a, b) => b.at - a.at)) {
    lines.set(event.text, lines.get(event.text) ?? { ...event, ids: [] });
    lines.get(event.text)?.ids.push(id);
  }
  return [...lines.values()].slice(0, MAX_LINES);
}

function line(at: number, now: number, tone: string, ...words: Child[]): HTMLElement {
  return h('li', { class: tone }, h('time', {}, showMoment(at, now)), h('div', { class: 'words' }, words));
}

function log(title: string, aside: string, lines: readonly HTMLElement[], whenEmpty: string): HTMLElement {
  const list = h(
    'ol',
    { class: 'log', 'data-pauses': true, tabindex: 0, 'aria-label': `${title}, newest first` },
    lines,
  );
  const notes = [h('span', { class: 'paused' }, 'Paused under the pointer'), h('span', {}, aside)];
  return panel(title, notes, lines.length > 0 ? list : empty(whenEmpty));
}

export function eventsPanel({ fleet, now }: View): HTMLElement {
  const instances = everyInstance(fleet.status);
  const lines = eventsOf(instances, fleet.status.now).map(({ at, level, text, ids }) => {
    const { size } = new Set(ids);
    const where = instances.length > 1 && `on ${size > 1 ? `${size} instances` : ids[0]}`;
    const note = sentences(ids.length > size && `${ids.length} times lately`, where);
    return line(at, now, level, text, ' ', h('span', { class: 'note' }, note));
  });
  return log('Recent events', '', lines, 'Nothing has happened yet.');
}

function deed({ action, path, value, previous, who, at, expiresAt, client }: AuditEntry): Child {
  const setting = h('code', {}, path);
  const author = h('b', {}, h('bdi', {}, who));
  switch (action) {
    case 'set':
      return [
        author,
        ' changed ',
        setting,
        ` from ${showValue(readable(path, previous))} to ${showValue(readable(path, value))} for ${showSpan(expiresAt - at)}`,
      ];
    case 'undo':
      return [author, ' undid ', setting, value !== null && ` = ${showValue(readable(path, value))}`];
    case 'expire':
      return [setting, ` = ${showValue(readable(path, value))} expired`];
    case 'clear':
      return [
        author,
        ` cleared the count of ${client ?? 'a client'} in `,
        setting,
        previous !== null && `, from ${showValue(readable(path, previous))}`,
      ];
  }
}

export function auditPanel({ feed: { audit }, now }: View): HTMLElement {
  const lines = (audit ?? [])
    .slice(0, MAX_LINES)
    .map((entry) => line(entry.at, now, 'info', deed(entry), h('small', {}, entry.reason)));
  const aside = audit && audit.length > MAX_LINES ? `The latest ${MAX_LINES}; muruna audit has more` : '';
  return log('Audit trail', aside, lines, audit ? 'Nobody has changed anything.' : 'Loading…');
}
