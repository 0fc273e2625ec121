import { type AnyLimit, type Limit, showUnit } from '@muruna/control/verdict';
import { type ChangeAction, type ClientsAction, change, set } from './action.ts';

export function changeLimit(limit: AnyLimit): ChangeAction {
  const { name, path } = limit;
  const { limit: plan, ceiling, scale = 0.5 } = limit.first.settings;
  const choices = [
    ['limit', plan === undefined ? 'A maximum for every client' : 'A number'],
    ['scale', 'A percentage'],
  ] as const;
  return change({
    label: 'Change limit',
    title: `Change the limit ${name}`,
    effect: 'It applies to each client without a limit of its own. Counts are kept, and 0 refuses them all.',
    fields: [
      { name: 'how', label: 'Give', value: plan === undefined ? 'scale' : 'limit', choices },
      {
        name: 'limit',
        label: `Requests ${showUnit(limit)}`,
        value: plan ?? ceiling,
        range: { min: 0 },
        appliesTo: (answers) => answers('how') === 'limit',
      },
      {
        name: 'percent',
        label: 'Percent of the limit',
        value: scale * 100,
        range: { min: 0 },
        appliesTo: (answers) => answers('how') === 'scale',
      },
    ],
    command: (answers) =>
      answers('how') === 'scale'
        ? { command: 'scale', name: path, scale: Number(answers('percent')) / 100 }
        : { command: 'limit', name: path, limit: Number(answers('limit')) },
  });
}

/** A caller may choose its own label, so the handle is always shown too. */
function showClient(client: string, label?: string | null): string {
  return label ? `${client} (${label})` : client;
}

export function blockClient({ name, path }: AnyLimit, client: string, label?: string | null): ChangeAction {
  return change({
    label: 'Block',
    title: `Block ${showClient(client, label)} in ${name}`,
    effect: 'This limit answers all of its requests with 429. Other clients are not affected.',
    isHarsh: true,
    command: () => ({ command: 'limit', name: path, limit: 0, client }),
  });
}

export function limitClient(
  limit: AnyLimit,
  client: string,
  quota: number | null,
  label?: string | null,
): ChangeAction {
  return change({
    label: 'Set its limit',
    title: `Give ${showClient(client, label)} its own limit in ${limit.name}`,
    effect: "It may be lower or higher than other clients' limit, and replaces it.",
    fields: [{ name: 'limit', label: `Requests ${showUnit(limit)}`, value: quota ?? undefined, range: { min: 0 } }],
    command: (answers) => ({ command: 'limit', name: limit.path, limit: Number(answers('limit')), client }),
  });
}

export function topClients(limit: AnyLimit): ClientsAction {
  return { kind: 'top', label: 'Top clients', title: `Top clients of ${limit.name}`, limit };
}

export function lookUpClient(limit: Limit): ClientsAction {
  return { kind: 'count', label: 'Look up client', title: `Look up a client of ${limit.name}`, limit };
}

export function countLocally({ name, path }: AnyLimit): ChangeAction {
  return change({
    label: 'Count locally',
    title: `Let ${name} count without Redis`,
    effect: 'While Redis is unavailable, each instance counts by itself instead of refusing everyone.',
    command: () => set(`${path}.onStoreFailure`, 'local'),
  });
}
