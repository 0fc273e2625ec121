import { type Fleet, type Guard, type Level, type Problem, showNumber, type Verdict } from '@muruna/control/verdict';
import type { Action } from '../actions/action.ts';
import { button, type Child, h } from '../dom/element.ts';
import type { Feed } from '../feed.ts';

/** What every part of the page is drawn from. */
export interface View {
  readonly feed: Feed;
  readonly fleet: Fleet;
  readonly problems: readonly Problem[];
  readonly verdict: Verdict;
  readonly now: number;
  open(action: Action): void;
}

export type Tone = Level | 'good' | 'plain';

export function actionButton({ fleet, open }: View, action: Action, style?: string): HTMLElement {
  const isBarred = fleet.status.access === 'read' && action.kind !== 'count' && action.kind !== 'top';
  return button(action.label, () => open(action), {
    class: style,
    disabled: isBarred,
    title: isBarred ? 'This token can only read' : action.title,
  });
}

export function actionButtons(view: View, ...actions: Action[]): HTMLElement {
  return h(
    'div',
    { class: 'actions' },
    actions.map((action) => actionButton(view, action)),
  );
}

export function badge(tone: Tone, text: string): HTMLElement {
  return h('span', { class: `badge ${tone}` }, text);
}

/** A count that stands out, in this tone, unless it is zero. */
export function figure(count: number, tone: Tone = 'plain'): HTMLElement {
  return h('span', { class: `figure ${count === 0 ? 'zero' : tone}` }, showNumber(count));
}

export function titled(title: Child, note: Child): Child {
  return [h('b', {}, title), h('small', {}, note)];
}

export function empty(text: string): HTMLElement {
  return h('p', { class: 'empty' }, text);
}

export function panel(title: string, aside: Child, ...content: Child[]): HTMLElement {
  const header = h('header', {}, h('h2', {}, title), h('div', { class: 'aside' }, aside));
  return h('section', { class: 'panel', 'data-key': title, 'aria-label': title }, header, content);
}

export interface Column<Row> {
  readonly title: string;
  /** On a phone, where a row becomes a card, `number` cells share a line and the others have their own. */
  readonly kind?: 'number' | 'controls';
  cell(row: Row): Child;
}

/** The first column names the row. */
export function table<Row>(
  columns: readonly Column<Row>[],
  rows: readonly Row[],
  keyOf: (row: Row) => string,
  classOf?: (row: Row) => string | false,
): Child {
  const head = columns.map(({ title, kind }) => h('th', { scope: 'col', class: kind }, h('span', {}, title)));
  const cells = (row: Row): Child =>
    columns.map(({ title, kind, cell }, index) =>
      index === 0 ? h('th', { scope: 'row' }, cell(row)) : h('td', { class: kind, 'data-label': title }, cell(row)),
    );
  const body = rows.map((row) => h('tr', { 'data-key': keyOf(row), class: classOf?.(row) }, cells(row)));
  return h('table', {}, h('thead', {}, h('tr', {}, head)), h('tbody', { 'data-steady': true }, body));
}

/** Nothing when there are no rows. */
export function guardsPanel<Row extends Guard<object>>(
  title: string,
  aside: string,
  columns: readonly Column<Row>[],
  rows: readonly Row[],
): Child {
  const content = table(columns, rows, ({ path }) => path);
  return rows.length > 0 && panel(title, aside, content);
}
