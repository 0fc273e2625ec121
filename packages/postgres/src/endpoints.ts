// Each statement and transaction has a breaker of its own. Its name says what it is, and ends in a digest of its text.
// Names hold no line numbers, so that an override still applies after a deploy has moved the code.
import { type CallTarget, keyDigest } from '@muruna/core';
import type { Entry } from './errors.ts';
import type { QueryConfig } from './pg-types.ts';

const MAX_VALUES_COMPARED = 20;
const MAX_VALUE_COMPARED = 200;
const MAX_NAMES_KEPT = 1000;
const MAX_TEXT_READ = 2000;

const ACTION = /\b(?:(insert\s+into|update|delete\s+from)|(select)\b[^;]*?\bfrom)\s+"?([a-z_][\w."]{0,62})/i;

/** From here on, SQL may hold a user's values. */
const LITERAL_OR_COMMENT = /'|\$(?!\d)|--|\/\*/;

/** The file in a stack's first frame, without its folder. */
const FILE = /([^\s/\\(?]+)(?:\?\S*)?:\d+:\d+\)?$/m;

const names = new Map<string, string>();

function targetOf(kind: string, text: string, describe: () => (string | undefined)[]): CallTarget {
  const digest = keyDigest(text);
  const shortName = `${kind} ${digest}`;
  let endpoint = names.get(shortName);
  if (endpoint === undefined) {
    if (names.size >= MAX_NAMES_KEPT) names.clear();
    endpoint = [kind, ...describe(), digest].filter(Boolean).join(' ');
    names.set(shortName, endpoint);
  }
  return { endpoint, shortName, item: undefined, isNamed: false };
}

/** The first thing that the text does to a table, such as `(insert into orders)`. */
function actionIn(text: string): string | undefined {
  const [, write, read, table] = ACTION.exec(text.slice(0, MAX_TEXT_READ)) ?? [];
  const verb = read ? 'select from' : write?.toLowerCase().replace(/\s+/, ' ');
  return table && `(${verb} ${table.replaceAll('"', '')})`;
}

function callerOf(entry: Entry): string | undefined {
  const caller = { stack: '' };
  Error.captureStackTrace(caller, entry);
  const file = FILE.exec(caller.stack)?.[1];
  return file && `in ${file}`;
}

/** Each set of values that fails has a breaker too. */
export function targetOfStatement({ text, values = [] }: QueryConfig): CallTarget {
  const target = targetOf('query', text, () => [actionIn(text.split(LITERAL_OR_COMMENT, 1)[0] as string)]);
  if (values.length === 0) return target;
  const plain = values
    .slice(0, MAX_VALUES_COMPARED)
    .map((value) => (typeof value === 'object' ? '' : String(value).slice(0, MAX_VALUE_COMPARED)));
  return { ...target, item: keyDigest(`${target.shortName} ${plain}`) };
}

/** Without `entry`, the transaction is Muruna's own. */
export function targetOfTransaction(work: Entry, entry: Entry | undefined): CallTarget {
  const source = String(work);
  // Every bound function has the same source.
  const name = source.includes('[native code]') ? undefined : work.name;
  const origin = (): string | undefined => (entry ? name || callerOf(entry) : 'for idempotency keys');
  return targetOf('transaction', source, () => [origin(), actionIn(source)]);
}
