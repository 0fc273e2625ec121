import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import express from 'express';
import { expect, test } from 'vitest';
import { serve } from '../support/harness.ts';
import { freePort, ROOT, run, scratchFolder } from '../support/processes.ts';
import { controlled, muruna, READ_TOKEN, TOKEN } from './support.ts';

async function shop() {
  const service = await controlled({ allowFaults: true });
  service.resilience.client({ name: 'shipping', baseUrl: 'http://127.0.0.1:1' });
  service.resilience.rateLimit({ name: 'api', limit: 100 });
  service.resilience.feature('suggestions');
  await service.set({ 'limits.api.windowMs': 1000 });
  return service;
}

test("--version prints the package's version", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(await run(process.execPath, ['dist/cli/main.js', '--version'])).toEqual({ code: 0, output: `${version}\n` });
});

test.each([
  ['status', { service: 'test', redis: 'none', access: 'write' }],
  ['audit --last 1', { entries: [{ action: 'set' }] }],
  ['count api 192.0.2.1', { used: 0, remaining: 100 }],
  ['breaker open shipping', { changes: [{ from: 'auto', to: 'open' }], reach: { redis: 'none' } }],
  ['limit api 20', { changes: [{ from: 100, to: 20 }] }],
  ['retries off shipping', { changes: [{ to: false }] }],
  ['feature off suggestions', { changes: [{ from: true, to: false }] }],
  ['set clients.shipping.pace={"limit":5,"windowMs":1000}', { changes: [{ to: { limit: 5, windowMs: 1000 } }] }],
  ['fault latency shipping --latency 2s --share 20%', { changes: [{ to: { latencyMs: 2000, ratio: 0.2 } }] }],
  ['undo', { changes: [{ action: 'undo', to: 60_000 }] }],
])('%s --json prints one JSON value', async (line, result) => {
  expect(JSON.parse(await (await shop()).run(line, '--json'))).toMatchObject(result);
});

test.each([
  ['breaker open shiping', 1, 'Did you mean shipping?'],
  ['count apy ann', 1, 'Did you mean api?'],
  ['undo 12345678', 1, 'limits.api.windowMs'],
  ['limit api 20 --for 60d', 1, 'forMs must be'],
  ['limit api 20 --for 15', 2, 'with its unit'],
  ['limit api ten', 2, 'Give a number'],
  ['set timeoutMs', 2, 'PATH=VALUE'],
  ['fault error shipping --latency 2s', 2, '--latency works only with fault latency'],
  ['undo 12345678 --all', 2, 'not both'],
  ['status --token x', 2, 'unknown option'],
  ['stauts', 2, 'Did you mean status?'],
])('%s exits with %i, says why, and changes nothing', async (line, code, cause) => {
  const { cli, status } = await shop();

  const result = await cli(...line.split(' '), '--json');

  expect([result.code, JSON.parse(result.stdout).error]).toEqual([code, expect.stringContaining(cause)]);
  expect((await status()).overrides).toHaveLength(1);
});

test('a missing, wrong or read-only token exits with 4', async () => {
  const { opsUrl } = await shop();
  const send = (env, ...args) => muruna([...args, '--url', opsUrl], env);

  for (const MURUNA_TOKEN of ['', 'wrong', READ_TOKEN])
    expect(await send({ MURUNA_TOKEN }, 'undo')).toMatchObject({ code: 4, stdout: '' });
  expect((await send({ MURUNA_TOKEN: '', MURUNA_READ_TOKEN: READ_TOKEN }, 'status')).code).toBe(0);
});

test('a service that is not there exits with 3, and only a change that was sent is in doubt', async () => {
  const closed = await muruna(['undo', '--url', `127.0.0.1:${await freePort()}`]);
  const dropped = await muruna(['undo', '--url', await serve(express().use((req) => req.socket.destroy()))]);

  expect([closed.code, closed.stderr]).toEqual([3, expect.stringMatching(/\(ECONNREFUSED\)\.\n$/)]);
  expect([dropped.code, dropped.stderr]).toEqual([3, expect.stringContaining('may have been made')]);
});

test('a server that answers 200 to anything is not taken for a service that made the change', async () => {
  const url = await serve(express().use((_req, res) => res.json({ ok: true })));

  const { code, stdout } = await muruna(['breaker', 'open', 'shipping', '--json', '--url', url]);

  expect([code, JSON.parse(stdout).error]).toEqual([3, expect.stringContaining('is not a control API')]);
});

test('a pasted console address works, and nothing after its path is printed', async () => {
  const { opsUrl, run } = await shop();

  const printed = await run('retries off shipping --url', `${opsUrl}/console#token=${TOKEN}`);

  expect(printed).toContain(` --url ${opsUrl}\n`);
  expect(printed).toContain('Hedges stop too.');
  expect(printed).toContain('repeat the change on any others');
});

test('names and reasons reach the terminal as text, in tables and in JSON', async () => {
  const { resilience, change, run } = await shop();
  const name = '$(id) `x` <b>.a=b';
  const reason = 'ok\u001b[2J\u009b31m\r\nInstance forged\u202e\u2028\u0007';
  const feature = resilience.feature(name);
  await change({ command: 'limit', name: 'api', limit: 1, who: reason, reason });

  await run('set', `features.${name}.enabled=no`);

  expect(feature.enabled).toBe(false);
  for (const line of ['status', 'audit', 'audit --json']) {
    const printed = await run(line);
    expect(printed).toContain(name);
    expect(printed).toMatch(/^[ -~\n]*$/);
    expect(printed).not.toMatch(/^Instance forged/m);
    if (line.endsWith('--json')) expect(JSON.parse(printed).entries[1].reason).toBe(reason);
  }
});

test('check needs no service, shows how a file is read, and gives the line of each problem', async () => {
  const file = join(scratchFolder(), 'policy.yaml');
  const check = (...args) => muruna(['check', file, ...args], { MURUNA_TOKEN: '' });
  writeFileSync(file, '\ufefflimits:\r\n  api:\r\n    limit: "20"\r\n');
  expect(JSON.parse((await check('--json')).stdout)).toEqual({
    valid: true,
    settings: { 'limits.api': { limit: 20 } },
  });

  writeFileSync(file, 'limits:\n  api:\n    limt: 20\n');

  expect(await check()).toEqual({
    code: 1,
    stdout: '',
    stderr: `${file}:3: limits.api.limt is not a setting. Did you mean limit?\n`,
  });
  expect(JSON.parse((await check('--json')).stdout)).toMatchObject({ valid: false, problems: [{ line: 3 }] });
});

test('--help exits with 0 and lists the exit codes', async () => {
  expect(await muruna(['--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Exit codes:') });
});
