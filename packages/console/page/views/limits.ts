import { type AnyLimit, counted, lastMinute, showNumber, showQuota } from '@muruna/control/verdict';
import type { Action } from '../actions/action.ts';
import { changeLimit, lookUpClient, topClients } from '../actions/limits.ts';
import { type Child, h } from '../dom/element.ts';
import { actionButtons, badge, type Column, figure, guardsPanel, titled, type View } from './parts.ts';

function limitName(limit: AnyLimit): Child {
  const { settings } = limit.first;
  const ownLimits = Object.keys(settings.perClient).length;
  const notes = [
    showQuota(limit),
    'algorithm' in settings && settings.algorithm,
    ownLimits > 0 && counted(ownLimits, 'client with its own limit', 'clients with their own limit'),
  ];
  const observing = settings.mode === 'observe' && badge('plain', 'observing');
  return titled([limit.name, observing], notes.filter(Boolean).join(' · '));
}

function refusedCell(limit: AnyLimit): Child {
  const { refused, observed } = lastMinute(limit);
  return [figure(refused, 'warning'), observed > 0 && h('small', {}, `would be ${showNumber(refused + observed)}`)];
}

function limitTable<Row extends AnyLimit>(
  view: View,
  title: string,
  rows: readonly Row[],
  moreActions: (row: Row) => Action[],
): Child {
  const controls = (row: Row): Child => actionButtons(view, topClients(row), changeLimit(row), ...moreActions(row));
  const columns: Column<Row>[] = [
    { title: 'Name', cell: limitName },
    { title: 'Allowed', kind: 'number', cell: (row) => figure(lastMinute(row).allowed) },
    { title: 'Refused', kind: 'number', cell: refusedCell },
    { title: 'Controls', kind: 'controls', cell: controls },
  ];
  const isRefusing = (row: Row): number => Math.sign(lastMinute(row).refused);
  const refusingFirst = rows.toSorted((a, b) => isRefusing(b) - isRefusing(a));
  return guardsPanel(title, 'Last minute', columns, refusingFirst);
}

export function limitsPanel(view: View): Child {
  const { limits, concurrencyLimits } = view.fleet;
  return [
    limitTable(view, 'Rate limits', limits, (row) => [lookUpClient(row)]),
    limitTable(view, 'Concurrency limits', concurrencyLimits, () => []),
  ];
}
