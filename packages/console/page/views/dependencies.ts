import {
  type Dependency,
  lastMinute,
  onSome,
  replicasOf,
  showMs,
  showNumber,
  showReplicas,
  showShare,
  showSpan,
  total,
  trippedEndpoints,
  worstBreaker,
} from '@muruna/control/verdict';
import type { DependencyActivity } from '@muruna/core';
import { dependencyMenu, switchBreaker } from '../actions/dependencies.ts';
import { button, type Child, h } from '../dom/element.ts';
import {
  actionButtons,
  badge,
  type Column,
  empty,
  figure,
  panel,
  type Tone,
  table,
  titled,
  type View,
} from './parts.ts';

/** A longer list gets a filter. */
const SHORT_LIST = 6;
const HEALTHY = 3;
const BREAKER_TONES = { closed: 'good', 'half-open': 'warning', open: 'critical' } as const;

function nameCell(dependency: Dependency): Child {
  const { kind, settings } = dependency.first;
  const { timeoutMs, deadlineMs, pace, fault } = settings;
  const facts = [
    kind,
    `timeout ${showMs(timeoutMs)}${deadlineMs && deadlineMs < timeoutMs ? `, held to ${showMs(deadlineMs)}` : ''}`,
    dependency.first.lacksTimeout && 'no timeout on guarded calls',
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
    const count = lastMinute(row)[name] ?? 0;
    const note = noteOf?.(row);
    if (count === 0 && note === 'off') return h('span', { class: 'figure zero' }, note);
    return [figure(count, tone), h('small', {}, note)];
  };
  return { title, kind: 'number', cell };
}

/** What no other column counts, since the breaker takes it as no failure. */
function callsNote(dependency: Dependency): string {
  const { denied, abandoned } = lastMinute(dependency);
  const notes = [
    denied > 0 && `${showNumber(denied)} got 401/403`,
    abandoned > 0 && `${showNumber(abandoned)} given up`,
  ];
  return notes.filter(Boolean).join(', ');
}

function retriesNote({ first, reports }: Dependency): string | false {
  const budget = Math.min(...reports.map(({ retryBudget }) => retryBudget));
  return first.settings.retry ? budget < 1 && `budget ${showShare(budget, 1)}` : 'off';
}

/** Few ranks, so that rows do not change places at each poll. */
function rankOf(dependency: Dependency, { problems }: View): number {
  const levels = problems.filter(({ key }) => key.endsWith(` ${dependency.path}`)).map(({ level }) => level);
  const { failed, rejected, timeouts } = lastMinute(dependency);
  const ranks = [
    levels.includes('critical'),
    levels.includes('warning'),
    levels.length + failed + rejected + timeouts > 0,
  ];
  return ranks.includes(true) ? ranks.indexOf(true) : HEALTHY;
}

/** What someone has chosen to see. */
export interface DependencyChoices {
  readonly filter: string;
  /** A narrow screen leaves out most healthy rows until this is set. */
  readonly showsAll: boolean;
}

function filterBox(choose: (choices: Partial<DependencyChoices>) => void): HTMLElement {
  const box = h('input', {
    type: 'search',
    placeholder: 'Filter',
    'aria-label': 'Filter dependencies',
    autocapitalize: 'off',
  });
  box.oninput = () => choose({ filter: box.value.trim().toLowerCase() });
  return box;
}

export function dependenciesPanel(
  view: View,
  { filter, showsAll }: DependencyChoices,
  choose: (choices: Partial<DependencyChoices>) => void,
): Child {
  const { dependencies } = view.fleet;
  const columns: Column<Dependency>[] = [
    { title: 'Name', cell: nameCell },
    {
      title: 'Breaker',
      cell: (row) => [
        breakerCell(row, view.now),
        showReplicas(replicasOf(row.reports)).map((line) => h('small', {}, line)),
      ],
    },
    counts('Calls', 'calls', 'plain', callsNote),
    counts('Failed', 'failed', 'critical'),
    counts('Not sent', 'rejected', 'critical'),
    counts('Timeouts', 'timeouts', 'warning'),
    counts('Retries', 'retries', 'warning', retriesNote),
    counts('Hedges', 'hedges', 'plain', ({ first }) => !first.settings.hedge && 'off'),
    counts('Fallbacks', 'fallbacks', 'warning'),
    {
      title: 'Controls',
      kind: 'controls',
      cell: (row) => actionButtons(view, switchBreaker(row), dependencyMenu(row, view.fleet)),
    },
  ];
  const ranks = new Map(dependencies.map((row) => [row, rankOf(row, view)]));
  const rows = dependencies
    .filter(({ name }) => name.toLowerCase().includes(filter))
    .sort((a, b) => (ranks.get(a) ?? HEALTHY) - (ranks.get(b) ?? HEALTHY));
  const folded = new Set(showsAll ? [] : rows.slice(SHORT_LIST).filter((row) => ranks.get(row) === HEALTHY));
  const classOf = (row: Dependency): string | false =>
    ranks.get(row) === HEALTHY && (folded.has(row) ? 'healthy folded' : 'healthy');
  return (
    dependencies.length > 0 &&
    panel(
      'Dependencies',
      [h('span', {}, 'Last minute'), (dependencies.length > SHORT_LIST || filter !== '') && filterBox(choose)],
      table(columns, rows, ({ path }) => path, classOf),
      rows.length === 0 && empty('No name has that in it.'),
      folded.size > 0 &&
        button(`Show ${folded.size} more, with no failures`, () => choose({ showsAll: true }), {
          class: 'unfold quiet',
        }),
    )
  );
}
