import { type AnyLimit, DURATION_ADVICE, readDuration } from '@muruna/control/verdict';
import type { Command } from '@muruna/core';

export interface Field {
  readonly name: string;
  readonly label: string;
  readonly value?: string | number | undefined;
  /** Makes it a choice, of labels by value. */
  readonly choices?: readonly (readonly [value: string | number, label: string])[];
  /** Makes it a number. */
  readonly range?: { readonly min: number; readonly max?: number };
  readonly placeholder?: string;
  readonly suggestions?: readonly string[];
  readonly isOptional?: boolean;
  readonly maxLength?: number;
  hint?(answers: Answers): string;
  appliesTo?(answers: Answers): boolean;
}

/** What is in the field of that name. */
export type Answers = (name: string) => string;

/** A command, with what to ask and say before it is sent. */
export interface ChangeAction {
  readonly kind: 'change';
  /** On the button that opens it, and on the one that confirms it. */
  readonly label: string;
  readonly title: string;
  /** What will happen, for someone who has not read the manual. */
  readonly effect: string;
  /** `none` for a return to normal. */
  readonly lifetime: 'override' | 'fault' | 'none';
  /** It makes requests fail on purpose. */
  readonly isHarsh?: boolean;
  readonly fields?: readonly Field[];
  /** Throws for answers that make no command. */
  command(answers: Answers): Command;
}

/** Shows one client's count, or the top clients. */
export interface ClientsAction {
  readonly kind: 'count' | 'top';
  readonly label: string;
  readonly title: string;
  readonly limit: AnyLimit;
}

export interface MenuAction {
  readonly kind: 'menu';
  readonly label: string;
  readonly title: string;
  /** Shown under its title when it is in another menu. */
  readonly effect?: string;
  readonly actions: readonly (ChangeAction | MenuAction)[];
}

export type Action = ChangeAction | ClientsAction | MenuAction;

export function change(action: Omit<ChangeAction, 'kind' | 'lifetime'> & Partial<ChangeAction>): ChangeAction {
  return { kind: 'change', lifetime: 'override', ...action };
}

export function set(path: string, value: unknown): Command {
  return { command: 'set', settings: { [path]: value } };
}

/** Reads a time such as `2s`. A bare `2` could mean seconds or milliseconds, so it is refused. */
export function readMs(text: string): number {
  const ms = readDuration(text.trim());
  if (!ms) throw new Error(DURATION_ADVICE);
  return ms;
}

/** A menu, unless there is nothing to choose between. */
export function oneOf(label: string, title: string, actions: readonly ChangeAction[]): Action[] {
  return actions.length > 1 ? [{ kind: 'menu', label, title, actions }] : actions.map((only) => ({ ...only, label }));
}
