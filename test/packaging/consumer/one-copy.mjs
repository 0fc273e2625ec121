import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const main = require('muruna');

for (const entry of ['muruna', 'muruna/core', 'muruna/testing']) {
  const imported = await import(entry);
  for (const [name, value] of Object.entries(require(entry))) {
    assert.equal(imported[name], value, `${name}, imported from ${entry}`);
    assert.equal(main[name] ?? value, value, `${name}, in muruna and in ${entry}`);
    if (typeof value === 'function') assert.equal(value.name, name);
  }
}

const ofNest = Object.keys(require.cache).filter((file) => /node_modules.(@nestjs|rxjs)|dist.nest/.test(file));
assert.deepEqual(ofNest, [], 'only muruna/nest loads Nest');

assert.throws(() => main.createResilience({}), {
  name: 'ConfigError',
  stack: /createResilience \(.*create-resilience\.js:/,
});
