import { ADMITTED, type Feature, type Shed } from '@muruna/control/verdict';
import { type ChangeAction, change, set } from './action.ts';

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
