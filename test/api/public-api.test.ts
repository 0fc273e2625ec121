// A change to what users can import shows here. If it is meant, run: npx vitest run test/api --update
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/processes.ts';

const DECLARATION = /^(export )?(?:declare )?(?:abstract )?(?:interface|type|class|function|const) (\w+)/;

/** A declaration file's own declarations, and where each of its other names comes from. */
function parse(file) {
  const text = readFileSync(file, 'utf8').replace(/^ *\/\*\*.*?\*\/\n/gms, '');
  const module = { declarations: new Map(), links: new Map(), stars: [], exported: [] };
  for (const statement of text.split(/^(?=[a-z])/m)) {
    const [, isExported, name] = DECLARATION.exec(statement) ?? [];
    const [, keyword, names, from] = /^(import|export) (?:type )?(\*|{.*}) from '(\..*)\.js'/s.exec(statement) ?? [];
    if (name) module.declarations.set(name, statement.replace(/^(export )?(declare )?/, '').trim());
    if (name && isExported) module.exported.push(name);
    if (from === undefined) continue;
    const target = join(dirname(file), `${from}.d.ts`);
    if (names === '*') module.stars.push(target);
    for (const [, original, alias = original] of names.matchAll(/(?:type )?(\w+)(?: as (\w+))?/g)) {
      module.links.set(alias, [target, original]);
      if (keyword === 'export') module.exported.push(alias);
    }
  }
  return module;
}

const modules = new Map();
const load = (file) => modules.get(file) ?? modules.set(file, parse(file)).get(file);
const exportsOf = (file) => [...load(file).exported, ...load(file).stars.flatMap(exportsOf)];

function find(file, name) {
  const { declarations, links, stars } = load(file);
  if (declarations.has(name)) return { file, text: declarations.get(name) };
  if (links.has(name)) return find(...links.get(name));
  const star = stars.find((other) => exportsOf(other).includes(name));
  return star && find(star, name);
}

test('the public names, and every type that they lead to, are as recorded', async () => {
  const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const entries = Object.entries(exports).filter(([, target]) => target.default);
  const lists = [];
  const reached = new Set();
  function reach(file, name) {
    const found = find(file, name);
    if (found === undefined || reached.has(found.text)) return;
    reached.add(found.text);
    for (const [word] of found.text.matchAll(/\b[A-Z]\w+/g)) reach(found.file, word);
  }
  for (const [subpath, target] of entries) {
    const file = join(ROOT, target.default.replace(/\.js$/, '.d.ts'));
    lists.push(
      `muruna${subpath.slice(1)} exports:${exportsOf(file)
        .sort()
        .map((name) => `\n    ${name}`)
        .join('')}`,
    );
    for (const name of exportsOf(file)) reach(file, name);
  }

  await expect(`${[...lists, ...[...reached].sort()].join('\n\n')}\n`).toMatchFileSnapshot('public-api.txt');
});
