import { ADMITTED, showQuota } from '@muruna/control/verdict';
import type { Feature, Limit, Shed } from '../fleet.ts';
import { showMs } from '../format.ts';
import { type ChangeAction, type CountAction, change, set } from './action.ts';

export { ADMITTED, showQuota };

export function changeLimit(limit: Limit): ChangeAction {
  const { settings } = limit.first;
  const label = `Requests per ${showMs(settings.windowMs)}`;
  return change({
    label: 'Change limit',
    title: `Change the limit ${limit.name}`,
    effect: 'It applies to each client, and their counts are kept. A limit of 0 refuses everyone.',
    fields: [{ name: 'limit', label, value: settings.limit, range: { min: 0 } }],
    command: (answers) => ({ command: 'limit', name: limit.path, limit: Number(answers('limit')) }),
  });
}

export function lookUpClient(limit: Limit): CountAction {
  return { kind: 'count', label: 'Look up client', title: `Look up a client of ${limit.name}`, limit };
}

export function countLocally({ name, path }: Limit): ChangeAction {
  return change({
    label: 'Count locally',
    title: `Let ${name} count without Redis`,
    effect: 'While Redis is away, each instance counts by itself instead of refusing everyone.',
    command: () => set(`${path}.onStoreFailure`, 'local'),
  });
}

export function changeAdmission({ name, path, first }: Shed): ChangeAction {
  const value = first.settings.minPriority === 'low' ? 'normal' : 'low';
  return change({
    label: 'Set priorities',
    title: `Choose which priorities ${name} admits`,
    effect: 'Requests of the other priorities get a 503 at once, whatever the load.',
    fields: [{ name: 'priority', label: 'Admit', value, choices: Object.entries(ADMITTED) }],
    command: (answers) => set(`${path}.minPriority`, answers('priority')),
  });
}

export function switchShedding({ name, path, first }: Shed): ChangeAction {
  const isOn = first.settings.mode === 'enforce';
  return change({
    label: isOn ? 'Stop shedding' : 'Resume shedding',
    title: `${isOn ? 'Stop' : 'Resume'} shedding in ${name}`,
    effect: isOn
      ? 'Every request is let in. If the overload is real, all of them will slow down and may time out.'
      : 'Under overload, requests get a 503 early, lowest priority first.',
    isHarsh: isOn,
    command: () => set(`${path}.mode`, isOn ? 'off' : 'enforce'),
  });
}

export function switchFeature({ name, path, first }: Feature): ChangeAction {
  const enabled = !first.settings.enabled;
  const state = enabled ? 'on' : 'off';
  return change({
    label: `Switch ${state}`,
    title: `Switch ${name} ${state}`,
    effect: `The code behind this switch ${enabled ? 'runs again' : 'stops running'}.`,
    lifetime: enabled ? 'none' : 'override',
    command: () => ({ command: 'feature', name: path, enabled }),
  });
}
