// Fails when a package's source imports against the direction that docs/architecture.md describes, or in a cycle.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { importsOf } from './imports.mjs';

const root = process.argv[2] ?? '.';
const SIBLINGS = {
  core: [],
  cli: ['core', 'control'],
  nest: ['core', 'inbound', 'bundle'],
  bundle: ['core', 'inbound', 'outbound', 'redis', 'postgres', 'telemetry', 'control', 'console'],
};
/** inbound's folders, lowest first. Each may import only from earlier rows, and a new one must be given a row. */
const INBOUND_FOLDERS = [
  ['routes', 'clients'],
  ['request'],
  ['errors'],
  ['rate-limit', 'idempotency', 'shed', 'shutdown', 'jobs'],
  ['concurrency-limit', 'middleware'],
  ['index.ts'],
];
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const libraries = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

function inboundObjection(file, target) {
  const [from, to] = [file, target].map((path) => relative(join(root, 'packages/inbound/src'), path).split(sep)[0]);
  const rowOf = (folder) => INBOUND_FOLDERS.findIndex((row) => row.includes(folder));
  if (from === to || (rowOf(to) >= 0 && rowOf(to) < rowOf(from))) return undefined;
  return `${to} does not come before ${from} in INBOUND_FOLDERS, in scripts/check-imports.mjs`;
}

function objection(name, file, imported) {
  if (imported.startsWith('node:')) return undefined;
  if (imported.startsWith('.')) {
    const target = join(dirname(file), imported);
    if (relative(join(root, 'packages', name), target).startsWith('..'))
      return 'a relative import stays inside its package';
    return name === 'inbound' ? inboundObjection(file, target) : undefined;
  }
  if (name === 'core') return "core imports only Node's own modules";
  if (imported.startsWith('@muruna/')) {
    const allowed = SIBLINGS[name] ?? ['core'];
    return allowed.includes(imported.split('/')[1]) ? undefined : `${name} may import only ${allowed.join(', ')}`;
  }
  const isListed = libraries.some((library) => imported === library || imported.startsWith(`${library}/`));
  return isListed ? undefined : "users get only the libraries in the root's dependencies and peerDependencies";
}

/** The shortest chain of imports that leads from a file back to it. */
function cycleThrough(start, graph) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    for (const next of graph.get(file) ?? []) {
      if (next === start) return [...chain, start];
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return undefined;
}

function refuse(message) {
  console.error(message);
  process.exitCode = 1;
}

// Imports between packages have one direction, so only relative imports can form a cycle.
const graph = new Map();
for (const name of readdirSync(join(root, 'packages'))) {
  const source = join(root, 'packages', name, 'src');
  for (const entry of readdirSync(source, { recursive: true }).filter((path) => /(?<!\.test)\.ts$/.test(path))) {
    const file = join(source, entry);
    const imports = importsOf(file, readFileSync(file, 'utf8')).map(({ value }) => value);
    for (const imported of imports) {
      const reason = objection(name, file, imported);
      if (reason !== undefined) refuse(`${file} imports ${imported}, but ${reason}.`);
    }
    graph.set(
      file,
      imports.filter((path) => path.startsWith('.')).map((path) => join(dirname(file), path)),
    );
  }
}

for (const file of graph.keys()) {
  const cycle = cycleThrough(file, graph);
  if (cycle === undefined) continue;
  refuse(`These imports form a cycle: ${cycle.join(' -> ')}`);
  graph.delete(file);
}
