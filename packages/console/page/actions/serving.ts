import { DRAIN_WARNING } from '@muruna/control/verdict';
import type { InstanceReport } from '@muruna/core';
import { type ChangeAction, change } from './action.ts';

export function switchRouteOff(name: string): ChangeAction {
  return change({
    label: 'Switch off',
    title: `Switch ${name} off`,
    effect: 'Its requests get a 503 before the handler runs. Other routes are not affected.',
    isHarsh: true,
    fields: [{ name: 'percent', label: 'Share of its requests, in percent', value: 100, range: { min: 1, max: 100 } }],
    command: (answers) => ({ command: 'route', name, enabled: false, share: Number(answers('percent')) / 100 }),
  });
}

export function switchRouteOn(name: string): ChangeAction {
  return change({
    label: 'Switch on',
    title: `Switch ${name} on`,
    effect: 'Its handler gets every request again.',
    lifetime: 'none',
    command: () => ({ command: 'route', name, enabled: true }),
  });
}

export function drain({ id }: InstanceReport): ChangeAction {
  return change({
    label: 'Drain',
    title: `Drain ${id}`,
    effect: `It fails its readiness check and ends kept-alive connections, with any workers that share its port, for as long as another instance is serving. ${DRAIN_WARNING}`,
    isHarsh: true,
    command: () => ({ command: 'drain', name: id }),
  });
}
