import type { Layer } from './schema.ts';

/**
 * Puts one guard's override layers, given oldest first, in the order that they apply. Switching a group off comes
 * last, so that no later change within it switches it back on. On call, "no retries" means no extra attempts, so it
 * stops hedges too.
 */
export function inOrderOfApplication(layers: readonly Layer[]): Layer[] {
  const isOff = (layer: Layer): boolean => Object.values(layer).includes(false);
  const off = layers.filter(isOff).map((layer) => (layer.retry === false ? { ...layer, hedge: false } : layer));
  return [...layers.filter((layer) => !isOff(layer)), ...off];
}

/**
 * Leaves out the layers that make no sense with the rest. A conflict lies within one group, such as `pace`, so each
 * group is tried whole, and layer by layer only if that fails.
 */
export function withoutConflicts(layers: readonly Layer[], fit: (layers: readonly Layer[]) => boolean): Layer[] {
  const groupOf = (layer: Layer): string | undefined => Object.keys(layer)[0];
  const kept = [...new Set(layers.map(groupOf))].flatMap((name) => {
    const group = layers.filter((layer) => groupOf(layer) === name);
    if (fit(group)) return group;
    const some: Layer[] = [];
    for (const layer of group) if (fit([...some, layer])) some.push(layer);
    return some;
  });
  return layers.filter((layer) => kept.includes(layer));
}
