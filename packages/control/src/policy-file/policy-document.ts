import { ConfigError } from '@muruna/core';
import { type Document, isMap, isScalar, LineCounter, type Pair, parseDocument, type Scalar, visit } from 'yaml';
import { sectionOf, TUNABLE_KINDS } from '../kinds/kinds.ts';
import { findProblems, isGroup, THOUSANDS_OR_FRACTION } from '../settings/check.ts';
import { coerceText } from '../settings/coerce.ts';
import type { FileLayers } from '../settings/live-settings.ts';
import { type GuardName, guardPath, withSafeNames } from '../settings/paths.ts';
import { type Layer, resolveSettings } from '../settings/schema.ts';
import { FILE_SCHEMA } from './schema.ts';
import { findMistypedName, findSyntaxProblem } from './syntax.ts';

export interface FileProblem {
  readonly line: number;
  readonly message: string;
}

const MAX_PROBLEMS = 20;
const SECTIONS = TUNABLE_KINDS.map(sectionOf);

/** A file may leave required settings to the code, so it is checked as if the code gave these. */
const STAND_IN_CODE: Layer[] = [{ limit: 1, pace: { limit: 1, windowMs: 1 } }, { pace: false }];

export class PolicyFileError extends ConfigError {
  readonly problems: readonly FileProblem[];

  constructor(file: string, problems: readonly FileProblem[]) {
    super(problems.map(({ line, message }) => `${file}:${line}: ${message}`).join('\n'));
    this.problems = problems;
  }
}

/** A policy file that has been read and checked, as far as that can be done without the code. */
export class PolicyDocument {
  readonly guards: (GuardName & { readonly layer: Layer })[] = [];
  readonly #file: string;
  readonly #text: string;
  readonly #lines = new LineCounter();
  readonly #yaml: Document;

  /**
   * JSON is read as YAML, of which it is a part. Throws a `PolicyFileError`. With `allowsTypos`, `12.000` is twelve and
   * a name that can match nothing passes.
   */
  constructor(file: string, text: string, allowsTypos = false) {
    this.#file = file;
    // Text pasted from a chat or a wiki brings no-break spaces, which no name or value can hold.
    this.#text = text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
    this.#yaml = parseDocument(this.#text, {
      lineCounter: this.#lines,
      // Plain data only: a date or a set would pass for an empty group of settings.
      schema: 'core',
      resolveKnownTags: false,
      merge: true,
      stringKeys: true,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'error',
    });
    const tree = this.#readTree(allowsTypos);
    this.#dropEmptyHeadings(tree, []);
    coerceText(FILE_SCHEMA, tree);
    const found = findProblems(FILE_SCHEMA, tree).slice(0, MAX_PROBLEMS);
    const problems = found.map(({ path, message }) => ({ line: this.#lineOf(path), message }));
    if (problems.length > 0) throw new PolicyFileError(file, problems);

    for (const kind of TUNABLE_KINDS) {
      const section = (tree[sectionOf(kind)] ?? {}) as Record<string, Record<string, unknown>>;
      for (const [name, layer] of Object.entries(section)) {
        for (const [setting, value] of Object.entries(layer))
          layer[setting] = withSafeNames({ kind, name }, `${guardPath({ kind, name })}.${setting}`, value).value;
        try {
          resolveSettings(kind, [...STAND_IN_CODE, layer]);
        } catch (error) {
          throw this.errorAt({ kind, name }, `${guardPath({ kind, name })}: ${(error as Error).message}`);
        }
        this.guards.push({ kind, name, layer });
      }
    }
  }

  get layers(): FileLayers {
    return new Map(this.guards.map((guard) => [guardPath(guard), guard.layer]));
  }

  errorAt({ kind, name }: GuardName, message: string): PolicyFileError {
    return new PolicyFileError(this.#file, [{ line: this.#lineOf([sectionOf(kind), name]), message }]);
  }

  #readTree(allowsTypos: boolean): Record<string, unknown> {
    const invalid = (message: string, offset = 0): PolicyFileError =>
      new PolicyFileError(this.#file, [{ line: Math.max(1, this.#lines.linePos(offset).line), message }]);
    const problem =
      findSyntaxProblem(this.#file, this.#text, this.#yaml) ?? (allowsTypos ? undefined : findMistypedName(this.#yaml));
    if (problem !== undefined) throw invalid(problem.message, problem.offset);
    // As text, `coerceText` judges it by what the setting takes.
    visit(this.#yaml, {
      Scalar(key, node): void {
        if (key === 'key' || !THOUSANDS_OR_FRACTION.test(node.source?.trim() ?? '')) return;
        node.value = allowsTypos ? Number(node.source) : node.source;
      },
    });
    let tree: unknown;
    try {
      tree = this.#yaml.toJS();
    } catch (aliasError) {
      throw invalid(`${(aliasError as Error).message}.`);
    }
    if (tree === null) throw invalid('The file is empty. For no settings, write {}.');
    if (!isGroup(tree)) throw invalid(`The file must hold settings under ${SECTIONS.join(', ')}.`);
    return tree;
  }

  /** Allows a heading with nothing under it, except at the end of the file, where a write may have been cut short. */
  #dropEmptyHeadings(tree: Record<string, unknown>, path: readonly string[]): void {
    for (const [key, value] of Object.entries(tree)) {
      const isHeading = SECTIONS.includes(path[0] ?? key);
      if (isGroup(value) && path.length === 0) this.#dropEmptyHeadings(value, [key]);
      const end = value === null && isHeading ? this.#keysAlong([...path, key]).at(-1)?.range?.[1] : undefined;
      if (end !== undefined && /[^\s:]/.test(this.#text.slice(end))) delete tree[key];
    }
  }

  /** The line of the deepest key on the path that the file has. */
  #lineOf(path: readonly string[]): number {
    return Math.max(1, this.#lines.linePos(this.#keysAlong(path).at(-1)?.range?.[0] ?? 0).line);
  }

  #keysAlong(path: readonly string[]): Scalar[] {
    const keys: Scalar[] = [];
    let node: unknown = this.#yaml.contents;
    for (const name of path) {
      const pair: Pair | undefined = isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && String(key.value) === name)
        : undefined;
      if (pair === undefined) break;
      keys.push(pair.key as Scalar);
      node = pair.value;
    }
    return keys;
  }
}
