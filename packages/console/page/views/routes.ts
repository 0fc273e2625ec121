import { isProtectedRoute, type RouteRow, routeOffPath, routeRows, showLatency } from '@muruna/control/verdict';
import { switchRouteOff, switchRouteOn } from '../actions/serving.ts';
import type { Child } from '../dom/element.ts';
import { actionButtons, type Column, figure, panel, table, titled, type View } from './parts.ts';

const MAX_SHOWN = 20;

function controls(view: View, { route, operation }: RouteRow): Child {
  // Only a route is known before its handler runs.
  if (operation !== undefined || !/^[A-Z]+ \//.test(route) || isProtectedRoute(route)) return false;
  const isOff = view.fleet.status.overrides.some(({ path }) => path === routeOffPath(route));
  return actionButtons(view, (isOff ? switchRouteOn : switchRouteOff)(route));
}

export function routesPanel(view: View): Child {
  const rows = routeRows(view.fleet.status);
  const example = ({ errorType, correlationId, failed, late }: RouteRow): string =>
    failed + late === 0 ? '' : [errorType, correlationId].filter(Boolean).join(' · ');
  const columns: Column<RouteRow>[] = [
    { title: 'Route', cell: (row) => titled(row.route, example(row)) },
    { title: 'Requests', kind: 'number', cell: ({ requests }) => figure(requests) },
    { title: 'Failed', kind: 'number', cell: ({ failed }) => figure(failed, 'critical') },
    { title: 'Refused', kind: 'number', cell: ({ refused }) => figure(refused, 'warning') },
    { title: 'Late', kind: 'number', cell: ({ late }) => figure(late, 'warning') },
    { title: 'p50', kind: 'number', cell: ({ p50Ms }) => showLatency(p50Ms) },
    { title: 'p99', kind: 'number', cell: ({ p99Ms }) => showLatency(p99Ms) },
    { title: 'Controls', kind: 'controls', cell: (row) => controls(view, row) },
  ];
  const aside = rows.length > MAX_SHOWN ? `Last minute; the worst ${MAX_SHOWN} of ${rows.length}` : 'Last minute';
  const content = table(columns, rows.slice(0, MAX_SHOWN), ({ route }) => route);
  return rows.length > 0 && panel('Routes', aside, content);
}
