import { routeIn } from '@muruna/control/verdict';
import type { Labels } from '../prometheus/client.ts';
import { type Sentence, say } from './markdown.ts';

/** What to say when a series is there from the start, when it appears, when it goes, and when it is there at the end. */
export type Wording = Partial<Record<'already' | 'began' | 'ended' | 'still', Sentence>>;

export function overrideWording({ path = '' }: Labels): Wording {
  const [route, instance] = [routeIn(path), /^instances\.(.+)\.drained$/s.exec(path)?.[1]];
  if (route) return stateWording(say`Route ${route}`, 'switched off', 'switched on again');
  if (instance) return stateWording(say`Instance ${instance}`, 'drained', 'no longer drained');
  return { ...stateWording(say`${path}`, 'overridden', ''), ended: say`The override of ${path} ended.` };
}

export function stateWording(subject: Sentence, state: string, after: string): Wording {
  const was = (words: string): Sentence => subject.with(-1, `${subject.at(-1)} was ${words}.`);
  return { already: was(`already ${state}`), began: was(state), ended: was(after), still: was(`still ${state}`) };
}

export function breakerWording(subject: Sentence): Wording {
  return { ...stateWording(subject, 'open', 'closed on every instance'), began: subject.with(-1, ' opened.') };
}
