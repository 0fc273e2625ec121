import { onSome } from '@muruna/control/verdict';
import type { DependencyActivity } from '@muruna/core';
import { dependencyMenu, switchBreaker } from '../actions/dependencies.ts';
import { type Child, h } from '../dom/element.ts';
import { type Dependency, lastMinute, total, trippedEndpoints, worstBreaker } from '../fleet.ts';
import { showMs, showNumber, showShare, showSpan } from '../format.ts';
import { actionButtons, badge, type Column, figure, panel, type Tone, table, titled, type View } from './parts.ts';

const BREAKER_TONES = { closed: 'good', 'half-open': 'warning', open: 'critical' } as const;

function nameCell(dependency: Dependency): Child {
  const { kind, settings } = dependency.first;
  const { timeoutMs, pace, fault } = settings;
  const facts = [
    kind,
    `timeout ${showMs(timeoutMs)}`,
    pace && `pace ${showNumber(pace.limit)} per ${showMs(pace.windowMs)}`,
    `${showNumber(total(dependency, ({ running }) => running))} in flight`,
  ];
  return titled([dependency.name, fault && badge('warning', 'fault injected')], facts.filter(Boolean).join(' · '));
}

function breakerCell(dependency: Dependency, now: number): Child {
  const { worst, count } = worstBreaker(dependency);
  const { state, isForced, since, reason } = worst.breaker;
  if (!worst.settings.breaker && !isForced) return badge('plain', 'off');
  const label = `${isForced ? 'forced ' : ''}${state}${onSome(count, dependency.reports.length)}`;
  const tone = isForced ? 'warning' : BREAKER_TONES[state];
  return [
    badge(tone, label),
    h('small', {}, reason === 'started' ? 'since it started' : `${showSpan(now - since)} ago: ${reason}`),
    trippedEndpoints(dependency).map(({ endpoint, state }) => h('small', {}, `${endpoint} is ${state}`)),
  ];
}

function counts(
  title: string,
  name: keyof DependencyActivity,
  tone: Tone,
  noteOf?: (dependency: Dependency) => string | false,
): Column<Dependency> {
  const cell = (row: Dependency): Child => {
    const count = lastMinute(row)[name];
    const note = noteOf?.(row);
    if (count === 0 && note === 'off') return h('span', { class: 'figure zero' }, note);
    return [figure(count, tone), h('small', {}, note)];
  };
  return { title, kind: 'number', cell };
}

function retriesNote({ first, reports }: Dependency): string | false {
  const budget = Math.min(...reports.map(({ retryBudget }) => retryBudget));
  return first.settings.retry ? budget < 1 && `budget ${showShare(budget, 1)}` : 'off';
}

export function dependenciesPanel(view: View): Child {
  const { dependencies } = view.fleet;
  const columns: Column<Dependency>[] = [
    { title: 'Name', cell: nameCell },
    { title: 'Breaker', cell: (row) => breakerCell(row, view.now) },
    counts('Calls', 'calls', 'plain'),
    counts('Failed', 'failed', 'critical'),
    counts('Not sent', 'rejected', 'critical'),
    counts('Timeouts', 'timeouts', 'warning'),
    counts('Retries', 'retries', 'warning', retriesNote),
    counts('Hedges', 'hedges', 'plain', ({ first }) => !first.settings.hedge && 'off'),
    counts('Fallbacks', 'fallbacks', 'warning'),
    {
      title: 'Controls',
      kind: 'controls',
      cell: (row) => actionButtons(view, switchBreaker(row), dependencyMenu(row)),
    },
  ];
  return (
    dependencies.length > 0 &&
    panel(
      'Dependencies',
      'Last minute',
      table(columns, dependencies, ({ path }) => path),
    )
  );
}
