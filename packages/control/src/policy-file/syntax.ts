import { handleOf, mistakeInClient, mistakeInName } from '@muruna/core';
import { type Document, isPair, isScalar, visit, type YAMLMap } from 'yaml';

export interface SyntaxProblem {
  readonly offset: number;
  readonly message: string;
}

/** Five times the names that one process can have, so that several services can share a file. */
const MAX_KEYS = 5000;

/** The first reason why `text`, parsed as `yaml`, cannot be read as settings. */
export function findSyntaxProblem(file: string, text: string, yaml: Document): SyntaxProblem | undefined {
  if (text.includes('\0'))
    return { offset: 0, message: 'The file is not UTF-8 text; it may be UTF-16. Save it as UTF-8.' };
  const fence = text.search(/^```/m);
  if (fence >= 0) return { offset: fence, message: 'This line is a Markdown fence. Remove it.' };

  const [error] = yaml.errors;
  const comment = error !== undefined || /\.json\w?$/i.test(file) ? findSlashComment(yaml) : undefined;
  if (comment !== undefined) return comment;
  if (error?.code === 'MULTIPLE_DOCS')
    return { offset: error.pos[0], message: 'The file holds more than one YAML document.' };
  if (error?.code === 'NON_STRING_KEY') return { offset: error.pos[0], message: 'A name must be plain text.' };
  if (error !== undefined) return { offset: error.pos[0], message: `${error.message}.` };

  return findInMaps(yaml, findBadKey);
}

/** The first name that can be read, but would match nothing. */
export function findMistypedName(yaml: Document): SyntaxProblem | undefined {
  return findInMaps(yaml, ({ items }, isOfClients) => {
    for (const { value, range } of items.map(({ key }) => key).filter(isScalar)) {
      const message = (isOfClients ? mistakeInClient : mistakeInName)(String(value));
      if (message !== undefined) return { offset: range?.[0] ?? 0, message };
    }
    return undefined;
  });
}

function findInMaps(
  yaml: Document,
  find: (map: YAMLMap, isOfClients: boolean) => SyntaxProblem | undefined,
): SyntaxProblem | undefined {
  let problem: SyntaxProblem | undefined;
  visit(yaml, {
    Map(_key, map, path): void {
      const parent = path.at(-1);
      problem ??= find(map, isPair(parent) && isScalar(parent.key) && parent.key.value === 'perClient');
    },
  });
  return problem;
}

/** YAML would take such a comment for part of the next name. */
function findSlashComment(yaml: Document): SyntaxProblem | undefined {
  let problem: SyntaxProblem | undefined;
  visit(yaml, {
    Scalar(_key, { type, source = '', range }): void {
      if (type !== 'PLAIN' || !/(?:^|\s)\/[/*]/.test(source)) return;
      problem ??= { offset: range?.[0] ?? 0, message: 'A comment cannot start with // or /*. Remove it, or use #.' };
    },
  });
  return problem;
}

/** The parser's own check for duplicates takes quadratic time, and does not name the key. */
function findBadKey({ items, range }: YAMLMap, isOfClients: boolean): SyntaxProblem | undefined {
  if (items.length > MAX_KEYS) return { offset: range?.[0] ?? 0, message: `There are over ${MAX_KEYS} names here.` };
  const show = isOfClients ? handleOf : String;
  const seen = new Set<unknown>();
  for (const { value: name, range: place } of items.map(({ key }) => key).filter(isScalar)) {
    const offset = place?.[0] ?? 0;
    // The schema would pass over this name, and leave its settings unchecked.
    if (name === '__proto__') return { offset, message: '__proto__ cannot be a name in a policy file.' };
    if (seen.has(name) && name !== '<<') return { offset, message: `${show(String(name))} is given twice. Keep one.` };
    seen.add(name);
  }
  return undefined;
}
