import { once } from 'node:events';
import { expect, test } from 'vitest';
import { failIfAProgramDied, run, start } from './processes.ts';

const IDLE = ['-c', 'read line'];

test.each([
  ['exit 3', 'died with 3'],
  ['kill -KILL $$', 'died with SIGKILL'],
])('a program that ends by %j fails a test that reads only its output', async (script, message) => {
  expect((await run('sh', ['-c', script])).output).toBe('');
  expect(failIfAProgramDied).toThrow(message);
});

test('stopping a program that has already died does not excuse it', async () => {
  const program = start('sh', ['-c', 'echo last words; exit 1']);
  await once(program.child, 'close');
  await program.stop();
  expect(failIfAProgramDied).toThrow(/died with 1.*\nlast words/);
});

test('a test may read an exit code, or end a program itself', async () => {
  expect(await run('sh', ['-c', 'exit 3'])).toMatchObject({ code: 3 });
  expect(await start('sh', ['-c', 'exit 4']).exited).toBe(4);
  await start('sh', IDLE).stop('SIGTERM');
  const { child } = start('sh', IDLE);
  child.kill('SIGKILL');
  await once(child, 'close');
  expect(failIfAProgramDied).not.toThrow();
});

test.fails('the set-up makes the check after each test', async () => {
  await run('sh', ['-c', 'exit 1']);
});
