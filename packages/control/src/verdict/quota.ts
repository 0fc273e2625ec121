import type { AnyLimit } from './fleet.ts';
import { showMs, showNumber } from './format.ts';

export function showUnit({ first: { settings } }: AnyLimit): string {
  return 'windowMs' in settings ? `per ${showMs(settings.windowMs)}` : 'at once';
}

export function showQuota(limit: AnyLimit): string {
  const { limit: plan, scale, ceiling } = limit.first.settings;
  return [
    `${plan === undefined ? 'varies' : showNumber(plan)} ${showUnit(limit)}`,
    ...(scale === undefined ? [] : [`scaled to ${showNumber(scale * 100)}%`]),
    ...(ceiling === undefined ? [] : [`at most ${showNumber(ceiling)}`]),
  ].join(', ');
}
