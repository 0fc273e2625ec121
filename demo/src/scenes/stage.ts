import type { Narrator } from '../rig/narrator.ts';
import type { Shop } from '../rig/shop.ts';
import type { Traffic } from '../rig/traffic.ts';

export interface Stage {
  readonly shop: Shop;
  readonly traffic: Traffic;
  readonly narrator: Narrator;
}

/** One of a crowd of well-behaved shoppers. */
export function shopper(index: number): string {
  return `shopper-${index % 500}`;
}
