import { ADMITTED, lastMinute, type Shed, showNumber, total } from '@muruna/control/verdict';
import { changeAdmission, switchShedding } from '../actions/inbound.ts';
import type { Child } from '../dom/element.ts';
import { actionButtons, badge, type Column, figure, guardsPanel, titled, type View } from './parts.ts';

function shedName(shed: Shed): Child {
  const { mode, minPriority } = shed.first.settings;
  const running = showNumber(total(shed, (report) => report.running));
  const isCapped = shed.reports.every(({ concurrencyLimit }) => concurrencyLimit !== null);
  const room = isCapped ? ` of ${showNumber(total(shed, (report) => report.concurrencyLimit ?? 0))}` : '';
  if (mode === 'off') return titled([shed.name, badge('warning', 'off')], 'lets every request in');
  return titled(shed.name, `admits ${ADMITTED[minPriority]} · ${running}${room} running`);
}

export function shedsPanel(view: View): Child {
  const controls = (row: Shed): Child => actionButtons(view, changeAdmission(row), switchShedding(row));
  const columns: Column<Shed>[] = [
    { title: 'Name', cell: shedName },
    { title: 'Admitted', kind: 'number', cell: (row) => figure(lastMinute(row).admitted) },
    { title: 'Shed', kind: 'number', cell: (row) => figure(lastMinute(row).shed, 'critical') },
    { title: 'Controls', kind: 'controls', cell: controls },
  ];
  return guardsPanel('Load shedding', 'Last minute', columns, view.fleet.sheds);
}
