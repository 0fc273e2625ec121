import { expect, test } from 'vitest';
import { statementsOf } from './statements.ts';

test.each([
  ["/* app='x' */ COMMIT /*traceparent='00'*/ ;", ['commit']],
  ['-- name: Save; commit\nBEGIN;;\r\nselect 1 -- ; end', ['begin', 'select 1']],
  ['/* a /* b */ ; commit; */ select 1', ['select 1']],
  [`select 'a''; commit', "b; end"; end`, ['select ? ? , ?', 'end']],
  [String.raw`select E'\'; commit', 'c:\'; abort`, ['select ? , ?', 'abort']],
  [String.raw`select date'\'; commit`, ['select date ?', 'commit']],
  ['do $é$ begin perform $$;$$; commit; end $é$; commit', ['do ?', 'commit']],
  ['select a$b$, $1; commit', ['select a$b$ , ? 1', 'commit']],
  [
    'create procedure p() begin atomic select 1; end; end',
    ['create procedure p ( ) begin atomic select 1 ; end', 'end'],
  ],
  ["select '; commit", ['select ?']],
])('%s is split where the server splits it', (sql, words) => {
  expect(statementsOf(sql).map((statement) => statement.words)).toEqual(words);
});

test('a statement keeps its own text, however long its values are', () => {
  const insert = `insert into t values ('${'é;'.repeat(2e6)}', $$${'é;'.repeat(2e6)}$$) /* x */`;
  expect(statementsOf(`begin;${insert};commit`).map(({ text }) => text.length)).toEqual([5, insert.length, 6]);
});
