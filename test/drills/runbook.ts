import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The fenced blocks of one language in Markdown. */
export function blocksIn(text, language) {
  return [...text.matchAll(/^```(\w+)\n(.*?)\n```$/gms)]
    .filter((match) => match[1] === language)
    .map((match) => match[2]);
}

/** For each section of a runbook, its text, its commands and its queries. */
export function readRunbook(folder, name) {
  const [, ...sections] = readFileSync(join(folder, `${name}.md`), 'utf8').split(/^## /m);
  return Object.fromEntries(
    sections.map((section) => {
      const [heading, ...lines] = section.split('\n');
      const text = lines.join('\n').trim();
      return [heading, { text, commands: blocksIn(text, 'sh'), queries: blocksIn(text, 'promql') }];
    }),
  );
}
