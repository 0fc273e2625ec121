import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { instance, metric, nextEvent } from '../support/harness.ts';
import { scratchFolder } from '../support/processes.ts';
import { controlled } from './support.ts';

const timeout = (ms) => `policies:\n  db:\n    timeoutMs: ${ms}\n`;

function written(text) {
  const file = join(scratchFolder(), 'policy.yaml');
  writeFileSync(file, text);
  return file;
}

async function watching(file = written(timeout(500))) {
  const service = await controlled({ policyFile: file });
  service.resilience.policy({ name: 'db', timeoutMs: 900, breaker: { consecutiveFailures: 3 } });
  const timeoutMs = async () => (await service.status()).instances[0].dependencies[0].settings.timeoutMs;
  /** Resolves with what the service made of the file after `edit`. */
  function after(edit) {
    const read = nextEvent(service.resilience, 'policyFile');
    edit();
    return read;
  }
  return { ...service, file, timeoutMs, after };
}

test('the file beats the code, an override beats the file, and undo returns to the file as it now is', async () => {
  const { file, timeoutMs, after, set, change } = await watching();
  expect(await timeoutMs()).toBe(500);

  await set({ 'policies.db.timeoutMs': 100 });
  await after(() => writeFileSync(file, timeout(600)));
  expect(await timeoutMs()).toBe(100);

  await change({ command: 'undo' });
  expect(await timeoutMs()).toBe(600);
  await after(() => writeFileSync(file, '{}'));
  expect(await timeoutMs()).toBe(900);
});

test("an editor's save by rename is followed, time after time", async () => {
  const { file, timeoutMs, after } = await watching();

  for (const ms of [600, 700]) {
    writeFileSync(`${file}.tmp`, timeout(ms));
    await after(() => renameSync(`${file}.tmp`, file));
    expect(await timeoutMs()).toBe(ms);
  }
});

test("a ConfigMap's symlink swap is followed, time after time", async () => {
  const at = join.bind(null, scratchFolder());
  function publish(ms) {
    mkdirSync(at(`..${ms}`));
    writeFileSync(at(`..${ms}`, 'policy.yaml'), timeout(ms));
    symlinkSync(`..${ms}`, at('..data_tmp'));
    renameSync(at('..data_tmp'), at('..data'));
    rmSync(at(`..${ms - 100}`), { recursive: true, force: true });
  }
  publish(500);
  symlinkSync('..data/policy.yaml', at('policy.yaml'));
  const { timeoutMs, after } = await watching(at('policy.yaml'));

  for (const ms of [600, 700]) {
    await after(() => publish(ms));
    expect(await timeoutMs()).toBe(ms);
  }
});

const BAD = [
  ['a bad value', timeout('soon'), /:3: policies.db.timeoutMs must be a number/],
  ['nothing', '', /:1: The file is empty/],
  ['half of its YAML', 'policies:\n  db:\n', /:2: policies.db must be .* but is empty/],
  ['half of its JSON', '{\n"policies": {"db": {"timeoutMs": 6', /:2: .*end with a }/],
  ['UTF-16', Buffer.from(`\ufeff${timeout(600)}`, 'utf16le'), /:1: .*Save it as UTF-8/],
  ['over 1 MiB', '#'.repeat(2 ** 20 + 1), /:1: .*over 1 MiB/],
];

test.each(BAD)('a file with %s stops the service from starting', (_, text, cause) => {
  expect(() => instance({ policyFile: written(text) })).toThrow(cause);
});

test.each([
  ...BAD,
  [
    'a conflict with the code',
    `${timeout(600)}    breaker: { minCalls: 5 }\n`,
    /:2: .*no meaning with consecutiveFailures/,
  ],
])('a file changed to %s leaves the last good settings, and is reported', async (_, text, cause) => {
  const { file, timeoutMs, after, resilience, logs } = await watching();

  const { error } = await after(() => writeFileSync(file, text));

  expect(error).toMatch(cause);
  expect(error.startsWith(`${file}:`)).toBe(true);
  expect(await timeoutMs()).toBe(500);
  expect(logs.filter((line) => line.cause === error)).toHaveLength(1);
  expect(await metric(resilience, 'muruna_policy_file_healthy')).toBe(0);
});

test('a deleted file shows in the status until it is back', async () => {
  const { file, after, run, resilience } = await watching();

  await after(() => rmSync(file));
  expect(await run('status')).toMatch(/The policy file was rejected\n.*does not exist/);

  await after(() => writeFileSync(file, timeout(500)));
  expect(await metric(resilience, 'muruna_policy_file_healthy')).toBe(1);
});

test('a name that the code lacks is a warning, with its line and the nearest name', async () => {
  const { resilience } = instance({ policyFile: written('features:\n  serch: { enabled: false }\n') });
  resilience.feature('search');

  expect((await nextEvent(resilience, 'warning')).message).toMatch(/:2: .*"serch". Did you mean search\?/);
});

test.each([
  ['policies:\n  db:\n    timeoutMs: 12.000\n', 12, /:3: .*could mean 12000/],
  ['policies:\n  db:\n    timeoutMs: "12.000"\n', 12, /:3: .*could mean 12000/],
  [`${timeout(500)}limits:\n  api:\n    perClient: { “acme”: 0 }\n`, 500, /:6: This name is in curly quotes/],
  [`${timeout(500)}limits:\n  api:\n    perClient: { 203.0.113.0/33: 0 }\n`, 500, /:6: That is no address/],
])('%j, which 0.2.0 took, opens with the same values and is reported until it is mended', async (text, ms, cause) => {
  const { file, timeoutMs, after, run, resilience, logs } = await watching(written(text));

  expect(await timeoutMs()).toBe(ms);
  expect(await run('status')).toMatch(cause);
  expect(logs.filter((line) => cause.test(line.cause))).toHaveLength(1);

  await after(() => writeFileSync(file, timeout(600)));
  expect([await timeoutMs(), await metric(resilience, 'muruna_policy_file_healthy')]).toEqual([600, 1]);
});
