import { plain, showTime } from '../format.ts';

/** Alternates our own text (even indexes) with names from labels (odd indexes). */
export type Sentence = readonly string[];

export interface TimelineEvent {
  readonly atMs: number;
  readonly service: string;
  readonly kind:
    | 'errors'
    | 'alert'
    | 'replica'
    | 'store'
    | 'breaker'
    | 'override'
    | 'setting'
    | 'deploy'
    | 'restart'
    | 'scrape';
  readonly sentence: Sentence;
}

export type Happening = Omit<TimelineEvent, 'service'>;

/** A template whose values stay apart from its words, so that each format can keep them as text. */
export function say(words: TemplateStringsArray, ...names: unknown[]): Sentence {
  return words.flatMap((word, index) => (index < names.length ? [word, String(names[index])] : [word]));
}

/** A backtick or a bar can end a code span in a table, so an unusual name has all its punctuation escaped instead. */
function asText(name: string): string {
  const text = plain(name);
  return /^[\w.,:/= -]+$/.test(text) ? `\`${text}\`` : text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

export function markdownTable(events: readonly TimelineEvent[]): string[] {
  const rows = events.map(({ atMs, service, sentence }) => {
    const text = sentence.map((part, index) => (index % 2 === 1 ? asText(part) : part)).join('');
    return `| ${showTime(atMs).slice(0, -1).replace('T', ' ')} | ${asText(service)} | ${text} |`;
  });
  return ['| Time (UTC) | Service | What happened |', '| --- | --- | --- |', ...rows];
}
