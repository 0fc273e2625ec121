import type { Clock } from '@muruna/core';

export interface NameOption {
  /** Labels its metrics and logs, and names it in the policy file and the command. */
  name: string;
}

export interface ClockOption {
  /** For tests: `ManualClock` from `muruna/testing`. */
  clock?: Clock | undefined;
}
