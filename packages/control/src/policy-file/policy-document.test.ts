import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PolicyDocument, PolicyFileError } from './policy-document.ts';

const read = (text, file = 'p.yaml') => Object.fromEntries(new PolicyDocument(file, text).layers);

const CLEAN = 'clients:\n  shipping:\n    timeoutMs: 1500\n    retry: false\n    breakerMode: open\n';
const TREE = { clients: { shipping: { timeoutMs: 1500, retry: false, breakerMode: 'open' } } };

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['a quoted number', CLEAN.replace('1500', '" 1500 "')],
  ['digits in groups', CLEAN.replace('1500', '1_500')],
  ['a flag as a word', CLEAN.replace('false', 'Off')],
  ['a word in capitals', CLEAN.replace('open', 'Open')],
  ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
  ['a document marker and comments', `---\n# why\n${CLEAN}`],
  ['headings whose settings are commented out', `limits:\n  api:\n    # limit: 5\nsheds:\n${CLEAN}`],
  ['a merge key', CLEAN.replace('timeoutMs: 1500', '<<: { timeoutMs: 1500 }')],
  ['JSON indented with tabs', JSON.stringify(TREE, null, '\t')],
  ['JSON with a trailing comma', JSON.stringify(TREE).replace('"open"', '"open",')],
])('a file with %s reads the same as a clean one', (_, text) => {
  expect(read(text)).toEqual({ 'clients.shipping': TREE.clients.shipping });
});

test('names stay as they are written, and OFF is a word where the setting takes words', () => {
  expect(read('sheds:\n  007: { mode: OFF }\n  1.10: {}\n  null: {}\n  constructor: {}\n')).toEqual({
    'sheds.007': { mode: 'off' },
    'sheds.1.10': {},
    'sheds.null': {},
    'sheds.constructor': {},
  });
});

test.each([
  ['limits:\n  api: { limit: 1 }\n  "api": { limit: 2 }\n', ':3: api is given twice'],
  ['limits:\n  api:\n    limit: 1,000\n', ':3: limits.api.limit must be a number, 0 or more, but is the text "1,000"'],
  ['limits:\n  __proto__: { limit: ten }\n', ':2: __proto__ cannot be a name'],
  ['{ "limits": {\n  // the public API\n  "api": { "limit": 1 } } }', ':2: A comment cannot start with //'],
  [`\`\`\`yaml\n${CLEAN}\`\`\`\n`, ':1: This line is a Markdown fence'],
  [`${CLEAN}---\n${CLEAN}`, ':6: The file holds more than one'],
  ['clients:\n  shipping:\n    fault: {}\n', ':3: clients.shipping.fault is not a setting'],
  ['clients:\n  shipping:\n    retries: 2\n', 'Did you mean retry?'],
  ['limits:\n  api:\n    limit: 12.000\n', ':3: limits.api.limit must be a number, 0 or more, but is the text 12.000'],
  ['{ "clients": { "a": { "timeoutMs": "1.500" } } }', 'could mean 1500 or 1.5000. Write one of those.'],
  ['limits:\n  api:\n    perClient:\n      acme: 5.000\n', 'could mean 5000'],
  ['limits:\n  api:\n    perClient:\n      “acme”: 0\n', ':4: This name is in curly quotes'],
  ['limits:\n  ‘api’: { limit: 1 }\n', ':2: This name is in curly quotes'],
  ['limits:\n  api\u200b: { limit: 1 }\n', ':2: This name holds an invisible character'],
  ['limits:\n  api:\n    perClient:\n      203.0.113.0/33: 0\n', ':4: That is no address or subnet'],
  ['version: 2\n', ':1: version must be 1'],
  ['limits: &loop\n  api: *loop\n', 'limits.api.api is not a setting'],
])('%j is refused with its line and cause', (text, cause) => {
  expect(() => read(text, 'p.json')).toThrow(cause);
});

test('three decimals are a fraction where thousands make no sense', () => {
  const text = 'limits:\n  1.500: { limit: 0.500, scale: 1.250 }\nclients:\n  a: { breaker: { failureRatio: 1.000 } }';
  expect(read(text)).toEqual({
    'limits.1.500': { limit: 0.5, scale: 1.25 },
    'clients.a': { breaker: { failureRatio: 1 } },
  });
});

test('a section of over 5,000 names is refused', () => {
  const names = Array.from({ length: 5001 }, (_, index) => `  f${index}:\n`);

  expect(() => read(`features:\n${names.join('')}`)).toThrow('over 5000 names');
});

test('JSON cut short anywhere is refused', () => {
  const json = JSON.stringify(TREE, null, 2);

  for (let end = 0; end < json.length; end++) expect(() => read(json.slice(0, end))).toThrow(PolicyFileError);
});

test('any text is either read or refused with a line, and pollutes no prototype', () => {
  const words = ['limits', 'clients', 'api', 'limit', 'retry', '__proto__', 'constructor', 'prototype', '<<', '5', '~'];
  const marks = [': ', ':\n  ', ':\n    ', '\n', '{', '}', '[', ']', ',', '"', '&a ', '*a ', '? ', '- ', '#', '\t'];
  const tags = ['!!set ', '!!binary ', '!!omap ', '!!timestamp ', '%YAML 1.1\n---\n'];
  const soup = fc.array(fc.constantFrom(...words, ...marks, ...tags), { maxLength: 16 }).map((parts) => parts.join(''));
  const group = (value) => fc.dictionary(fc.constantFrom(...words), value, { maxKeys: 2 });
  const json = group(group(group(fc.jsonValue({ maxDepth: 1 })))).map((tree) => JSON.stringify(tree));
  const spliced = fc.tuple(fc.nat(CLEAN.length), soup).map(([at, text]) => CLEAN.slice(0, at) + text + CLEAN.slice(at));

  fc.assert(
    fc.property(fc.oneof(soup, json, spliced, fc.string({ unit: 'binary' })), (text) => {
      try {
        for (const layer of Object.values(read(text))) expect(Object.getPrototypeOf(layer)).toBe(Object.prototype);
      } catch (error) {
        expect(error).toBeInstanceOf(PolicyFileError);
        expect(error.message).toMatch(/^p\.yaml:[1-9]\d*: \S/);
      }
      expect(Object.keys(Object.prototype)).toEqual([]);
    }),
    { numRuns: 2000 },
  );
});

test.each(['!!set { a }', '!!binary aGk=', '!!omap [{ limit: 1 }]', '!!timestamp 2020-01-01'])(
  '%s is not taken for empty settings',
  (value) => {
    expect(() => read(`limits:\n  api: ${value}\n`)).toThrow(PolicyFileError);
  },
);
