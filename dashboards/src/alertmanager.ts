import { SERVICE_LABELS } from './promql.ts';
import type { AlertName } from './runbooks.ts';

const OURS = 'alertname=~"Muruna.+"';
const PAGE = 'severity="page"';

const named = (...names: AlertName[]): string => `alertname=~"${names.join('|')}"`;

function inhibit(source: string[], target: string[], ...equal: string[]): object {
  return { source_matchers: source, target_matchers: target, equal: [...SERVICE_LABELS, ...equal] };
}

/** A whole configuration. Its receivers are empty, for users to fill. */
export const ALERTMANAGER = {
  route: {
    receiver: 'ticket',
    routes: [
      // One incident raises several alerts, and they share one notification.
      { matchers: [OURS, PAGE], receiver: 'page', group_by: SERVICE_LABELS, group_wait: '30s', repeat_interval: '4h' },
      {
        matchers: [OURS],
        receiver: 'ticket',
        group_by: [...SERVICE_LABELS, 'alertname'],
        group_wait: '5m',
        repeat_interval: '24h',
      },
    ],
  },
  receivers: [{ name: 'page' }, { name: 'ticket' }],
  inhibit_rules: [
    inhibit([OURS, PAGE], [OURS, 'severity="ticket"'], 'alertname', 'shed'),
    inhibit(
      [named('MurunaBreakerOpen')],
      [named('MurunaEndpointBreakerOpen', 'MurunaBreakerFlapping', 'MurunaFallbacksHidingOutage')],
      'kind',
      'dependency',
    ),
    inhibit([named('MurunaEndpointBreakerOpen')], [named('MurunaFallbacksHidingOutage')], 'kind', 'dependency'),
    // Other alerts then rest on old samples. Restarts may be the cause, so they still show.
    inhibit(
      [named('MurunaServiceSilent'), 'missing="metrics"'],
      [OURS, 'missing!="metrics"', 'alertname!="MurunaInstanceRestarting"'],
    ),
  ],
};
