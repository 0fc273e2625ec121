import type { Fleet, Guard, GuardReport } from './fleet.ts';
import { counted, showValue } from './format.ts';
import type { Problem } from './problem.ts';

/** Instances may list a group's settings in different orders. */
function inNameOrder(value: unknown): unknown {
  return typeof value === 'object' && value !== null ? Object.fromEntries(Object.entries(value).sort()) : value;
}

function difference(guard: Guard<GuardReport>): Problem[] {
  const all = guard.reports.map(({ settings = {} }) => settings as Record<string, unknown>);
  for (const name of new Set(all.flatMap(Object.keys))) {
    const values = all.map((settings) => showValue(inNameOrder(settings[name])));
    if (new Set(values).size === 1) continue;
    const path = `${guard.path}.${name}`;
    const variants = [...new Set(values)]
      .sort()
      .map((value) => `${value} on ${counted(values.filter((other) => other === value).length, 'instance')}`);
    return [
      {
        key: `disagreement ${guard.path}`,
        level: 'warning',
        title: `Instances disagree about ${path}`,
        detail: `It is ${variants.join(', and ')}. Their code or policy files differ, or one has missed a change.`,
        controls: [{ kind: 'changeSetting', path }],
        isOftenBrief: true,
      },
    ];
  }
  return [];
}

/** The first difference of each guard. A change takes a moment to reach every instance, so these may pass. */
export function disagreements(fleet: Fleet): Problem[] {
  return Object.values(fleet.lists).flat().flatMap(difference);
}
