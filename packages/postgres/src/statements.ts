/** One statement of a text, and its words without comments and without what is in quotes. */
export interface Statement {
  readonly text: string;
  readonly words: string;
}

const TOKEN = new RegExp(
  [
    /;|--[^\r\n]*|\/\*/,
    /e'[^'\\]*(?:(?:\\.?|'')[^'\\]*)*'?|'[^']*'?|"[^"]*"?/,
    /(\$(?!\d)[\w\P{ASCII}]*\$).*?(?:\1|$)/u,
    /[\w\P{ASCII}][\w$\P{ASCII}]*|\S/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gisu',
);

const COMMENT_EDGE = /\/\*|\*\//g;

/** The body of an SQL function has semicolons of its own. */
const IN_FUNCTION_BODY = /^create .* begin atomic\b(?!(?:.* ;)? end$)/;

/** Splits SQL where the server would. Empty statements are left out. */
export function statementsOf(sql: string): Statement[] {
  const statements: Statement[] = [];
  let start = 0;
  let words = '';
  const endAt = (end: number): void => {
    if (words !== '') statements.push({ text: sql.slice(start, end), words });
    [start, words] = [end + 1, ''];
  };
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(sql); match !== null; match = TOKEN.exec(sql)) {
    const [token] = match;
    if (token === '/*') TOKEN.lastIndex = endOfComment(sql, match.index);
    else if (token === ';' && !IN_FUNCTION_BODY.test(words)) endAt(match.index);
    else if (!token.startsWith('--'))
      words += (words && ' ') + (/^(?:e?'|["$])/i.test(token) ? '?' : token.toLowerCase());
  }
  endAt(sql.length);
  return statements;
}

/** Comments nest. */
function endOfComment(sql: string, start: number): number {
  let depth = 0;
  COMMENT_EDGE.lastIndex = start;
  for (let edge = COMMENT_EDGE.exec(sql); edge !== null; edge = COMMENT_EDGE.exec(sql)) {
    depth += edge[0] === '/*' ? 1 : -1;
    if (depth === 0) return COMMENT_EDGE.lastIndex;
  }
  return sql.length;
}
