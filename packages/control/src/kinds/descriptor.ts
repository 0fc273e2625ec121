import type { Clock, Declarations, Events, KindSummary } from '@muruna/core';

export type Cell = string | number;

/** How the command shows times. */
export interface Show {
  duration(ms: number): string;
  ago(epochMs: number): string;
}

/** All that settings, status, the command and the console need to know of one kind of guard. */
export interface Descriptor<Guard = never, Report = never, Count extends string = string> extends KindSummary {
  /** The first word of a guard's path, and the kind's heading in the policy file. Default: `list`. */
  readonly section?: string;
  /** Those that code, the policy file and overrides can all give. */
  readonly settings?: Declarations;
  readonly overrideOnly?: Declarations;
  /** Throws a `ConfigError` for options that make no sense together. */
  check?(isGiven: (option: string) => boolean): void;
  /** What else follows from overrides. `configured` is what the code and the policy file give. */
  adjust?(settings: never, configured: never, isOverridden: (setting: string) => boolean): object;
  /** What a report says of the guard now, besides its name, settings and counts. */
  status?(guard: Guard): object;
  /** The names in a report's `lastMinute`. */
  readonly counts?: readonly Count[];
  /** Subscribes to what the counts follow. `add` adds one to a count of the guard with that name. */
  count?(events: Events, add: (name: string, count: Count) => void): void;
  /** Follows one guard for what no event tells. The function that it returns adds to the guard's report. */
  watch?(guard: Guard, clock: Clock, add: (count: Count) => void): () => object;
  /** How much of a span's work went badly. It gives the report its `course`. */
  trouble?(counts: Record<Count, number>): { all: number; bad: number };
  /** The first heading of its table in `muruna status`, above the names. */
  readonly heading: string;
  /** The rest of that table, by heading. */
  readonly columns?: Readonly<Record<string, (report: Report, show: Show) => Cell>>;
  /** Lines under that table, for what does not fit a cell. */
  notes?(report: Report, show: Show): string[];
  /** Where work waits, for the table of queues in `muruna status`. */
  queues?(report: Report): ([kind: string, waiting: Cell, capacity: Cell] | false)[];
}
