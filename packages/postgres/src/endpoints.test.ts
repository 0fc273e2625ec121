import { expect, test } from 'vitest';
import { targetOfStatement } from './endpoints.ts';

test.each([
  "select 'a note from secret'",
  'select $$ update secret $$',
  '/* update secret */ select 1',
  '-- insert into secret\nselect 1',
])('the name of %j quotes no literal or comment', (text) => {
  expect(targetOfStatement({ text }).endpoint).not.toContain('secret');
});
