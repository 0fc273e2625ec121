import { BURN_ALERTS, BURN_RATES } from './burn.ts';
import { DEPENDENCY_ALERTS } from './dependencies.ts';
import { INBOUND_ALERTS } from './inbound.ts';
import { OPERATIONS_ALERTS } from './operations.ts';
import { alertRule } from './rule.ts';

export const ALERTS = [...BURN_ALERTS, ...DEPENDENCY_ALERTS, ...INBOUND_ALERTS, ...OPERATIONS_ALERTS];

/** A group's rules run in order, so the burn alerts read rates that were just recorded. */
export const GROUPS = [
  { name: 'muruna-objectives', rules: [...BURN_RATES, ...BURN_ALERTS.map(alertRule)] },
  { name: 'muruna-dependencies', rules: DEPENDENCY_ALERTS.map(alertRule) },
  { name: 'muruna-inbound', rules: INBOUND_ALERTS.map(alertRule) },
  { name: 'muruna-operations', rules: OPERATIONS_ALERTS.map(alertRule) },
];
