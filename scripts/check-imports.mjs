// Fails when a package's source imports against the direction that docs/architecture.md describes.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const root = process.argv[2] ?? '.';
const SIBLINGS = {
  core: [],
  cli: ['core', 'control'],
  bundle: ['core', 'inbound', 'outbound', 'redis', 'telemetry', 'control', 'console'],
};
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const libraries = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

function objection(name, file, imported) {
  if (imported.startsWith('node:')) return undefined;
  if (imported.startsWith('.')) {
    const leaves = relative(join(root, 'packages', name), join(dirname(file), imported)).startsWith('..');
    return leaves ? 'a relative import stays inside its package' : undefined;
  }
  if (name === 'core') return "core imports only Node's own modules";
  if (imported.startsWith('@muruna/')) {
    const allowed = SIBLINGS[name] ?? ['core'];
    return allowed.includes(imported.split('/')[1]) ? undefined : `${name} may import only ${allowed.join(', ')}`;
  }
  const isListed = libraries.some((library) => imported === library || imported.startsWith(`${library}/`));
  return isListed ? undefined : "users get only the libraries in the root's dependencies and peerDependencies";
}

for (const name of readdirSync(join(root, 'packages'))) {
  const source = join(root, 'packages', name, 'src');
  for (const entry of readdirSync(source, { recursive: true }).filter((path) => /(?<!\.test)\.ts$/.test(path))) {
    const file = join(source, entry);
    const imports = readFileSync(file, 'utf8').matchAll(
      /(?:^(?:import|export|})[^'\n]*from |^import |\bimport\()'([^']+)'/gm,
    );
    for (const [, imported] of imports) {
      const reason = objection(name, file, imported);
      if (reason === undefined) continue;
      console.error(`${file} imports ${imported}, but ${reason}.`);
      process.exitCode = 1;
    }
  }
}
