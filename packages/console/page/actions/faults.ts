import type { Dependency } from '@muruna/control/verdict';
import type { FaultKind } from '@muruna/core';
import { type ChangeAction, change, type Field, readMs } from './action.ts';

const FIELDS: readonly Field[] = [
  {
    name: 'kind',
    label: 'Fault',
    choices: [
      ['latency', 'Added latency'],
      ['error', 'Error replies'],
      ['reset', 'Connection resets'],
    ],
  },
  { name: 'percent', label: 'Share of attempts, in percent', value: 100, range: { min: 0, max: 100 } },
  {
    name: 'latencyMs',
    label: 'Latency',
    value: '1s',
    appliesTo: (answers) => answers('kind') === 'latency',
  },
  {
    name: 'status',
    label: 'Status',
    value: 503,
    range: { min: 400, max: 599 },
    appliesTo: (answers) => answers('kind') === 'error',
  },
];

export function injectFault({ name, path }: Dependency): ChangeAction {
  return change({
    label: 'Inject fault',
    title: `Inject a fault into ${name}`,
    effect: 'Real calls will slow down or fail on purpose, to rehearse an outage.',
    lifetime: 'fault',
    isHarsh: true,
    fields: FIELDS,
    command: (answers) => {
      const kind = answers('kind') as FaultKind;
      const fault = {
        kind,
        ratio: Number(answers('percent')) / 100,
        ...(kind === 'latency' && { latencyMs: readMs(answers('latencyMs')) }),
        ...(kind === 'error' && { status: Number(answers('status')) }),
      };
      return { command: 'fault', name: path, fault };
    },
  });
}

export function endFault({ name, path }: Dependency): ChangeAction {
  return change({
    label: 'End fault',
    title: `End the fault injected into ${name}`,
    effect: 'Calls will reach it untouched again.',
    lifetime: 'none',
    command: () => ({ command: 'fault', name: path, fault: false }),
  });
}
