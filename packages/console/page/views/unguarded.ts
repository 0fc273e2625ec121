import { showMs, type UnguardedRow, unguardedOf } from '@muruna/control/verdict';
import type { Child } from '../dom/element.ts';
import { type Column, figure, panel, table, type View } from './parts.ts';

const COLUMNS: readonly Column<UnguardedRow>[] = [
  { title: 'Host', cell: ({ host }) => host },
  { title: 'Calls', kind: 'number', cell: ({ calls }) => figure(calls) },
  { title: 'Failed', kind: 'number', cell: ({ failed }) => figure(failed, 'critical') },
  { title: 'Mean', kind: 'number', cell: ({ meanMs }) => (meanMs === null ? '-' : showMs(meanMs)) },
  { title: 'In flight', kind: 'number', cell: ({ inFlight }) => figure(inFlight) },
  { title: 'Stuck', kind: 'number', cell: ({ stuck }) => figure(stuck, 'critical') },
];

export function unguardedPanel({ fleet }: View): Child {
  const rows = unguardedOf(fleet.status);
  const content = table(COLUMNS, rows, ({ host }) => host);
  return rows.length > 0 && panel('Unguarded calls', 'Last minute. No client, so no breaker or control', content);
}
