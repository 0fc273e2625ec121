import { type Guard, type GuardReport, otherKinds, showValue, total } from '@muruna/control/verdict';
import type { Child } from '../dom/element.ts';
import { type Column, figure, guardsPanel, titled, type View } from './parts.ts';

type Row = Guard<GuardReport>;

function nameCell({ name, first }: Row): Child {
  const settings = Object.entries(first.settings ?? {}).map(([setting, value]) => `${setting} ${showValue(value)}`);
  return titled(name, settings.join(' · '));
}

/** A column for each number in that part of a report, added up over the instances. */
function numberColumns({ first }: Row, partOf: (report: GuardReport) => object, note: string): Column<Row>[] {
  return Object.entries(partOf(first))
    .filter(([, value]) => typeof value === 'number')
    .map(([name]) => ({
      title: `${name} ${note}`,
      kind: 'number',
      cell: (row) => figure(total(row, (report) => Reflect.get(partOf(report), name) ?? 0)),
    }));
}

/** Shows the settings and numbers of each kind of guard that has no panel of its own. */
export function plainPanels({ fleet }: View): Child {
  return otherKinds(fleet.status).map(({ list, title }) => {
    const rows = fleet.lists[list] ?? [];
    if (rows[0] === undefined) return false;
    const columns = [
      { title: 'Name', cell: nameCell },
      ...numberColumns(rows[0], (report) => report, 'now'),
      ...numberColumns(rows[0], (report) => report.lastMinute ?? {}, 'last minute'),
    ];
    return guardsPanel(title, '', columns, rows);
  });
}
