// An hour in which a deploy goes wrong, and is rolled back.
import { History } from './history.ts';

export function incident() {
  const history = new History(60, 0.25);
  const between = (from, to) => (minute) => minute >= from && minute < to;
  const shop = { cluster: 'eu', job: 'shop', instance: 'one' };
  const isScraped = (minute) => !between(22, 30)(minute);
  const gauge = (name, labels, valueAt) =>
    history.gauge(name, shop, labels, (minute) => isScraped(minute) && valueAt(minute));
  const isNew = between(10, 40);
  const build = (app_version) => ({ app_version, muruna_version: '0.2.0', node_version: '20.19.0' });
  const dependency = (name) => ({ kind: 'client', dependency: name });
  const startedAt = (minute) => history.start / 1000 + 60 * (minute < 10 ? -500 : minute < 40 ? 9.9 : 39.9);

  gauge('muruna_draining', {}, () => 0);
  gauge('muruna_build_info', build('v1'), (minute) => !isNew(minute));
  gauge('muruna_build_info', build('v2'), isNew);
  gauge('process_start_time_seconds', {}, startedAt);
  gauge('muruna_breaker_state', { ...dependency('shipping'), state: 'open' }, (minute) => +between(12, 41)(minute));
  gauge('muruna_breaker_transitions_total', { ...dependency('brief'), to: 'open' }, (minute) => +(minute >= 50));
  gauge('muruna_setting_overridden', { path: 'clients.shipping.timeoutMs' }, between(18, 42));
  gauge('muruna_override_changes_total', { action: 'set' }, (minute) => (minute >= 18) + (minute >= 55));
  const timeout = { kind: 'client', name: 'shipping', setting: 'timeoutMs' };
  gauge('muruna_setting', timeout, (minute) => (between(18, 42)(minute) ? 300 : 2000));

  const front = { job: '<b>|`[x](y)\n\u001b', instance: 'two' };
  history.gauge('muruna_draining', front, {}, () => 0);
  const alert = { alertname: 'MurunaAvailabilityBurn', severity: 'page' };
  history.gauge('ALERTS', { job: front.job }, { ...alert, alertstate: 'pending' }, between(11, 13));
  history.gauge('ALERTS', { job: front.job }, { ...alert, alertstate: 'firing' }, between(13, 44));
  return history;
}
