// Leaks about 4 MB a step, amid garbage, and prints the heap's metrics after each, until it runs out of memory.
import { writeSync } from 'node:fs';
import { createResilience } from 'muruna';

const { registry } = createResilience({ service: 'leak' });
const read = async (name) => (await registry.getSingleMetric(name).get()).values[0].value;
const batch = () => Array.from({ length: 4000 }, (_, index) => Array(125).fill(index));

const kept = [];
while (kept.push(batch()) < 200) {
  batch();
  writeSync(1, `heap ${await read('nodejs_heap_size_used_bytes')} ${await read('muruna_heap_limit_bytes')}\n`);
}
