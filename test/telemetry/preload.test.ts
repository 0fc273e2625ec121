import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { fakeUpstream } from '../support/harness.ts';
import { ROOT, run, scratchFolder, startService } from '../support/processes.ts';
import { fixture, otlpReceiver, PRELOAD } from './support.ts';

const startJob = (ENDING, env, preload = PRELOAD) => startService(fixture('job.mjs'), { ENDING, ...env }, preload);
const namesOf = ({ spans }) => spans.map(({ name }) => name);

test.each(['--import', '--require'])('with %s, a natural exit flushes and keeps its exit code', async (flag) => {
  const otlp = await otlpReceiver();
  const job = await startJob('natural', otlp.env, [flag, 'muruna/otel']);
  expect(await job.exited).toBe(3);
  expect(namesOf(otlp)).toEqual(['db']);
});

test.each(['SIGTERM', 'SIGINT'])('an unhandled %s flushes, and still kills the process', async (signal) => {
  const otlp = await otlpReceiver();
  const job = await startJob('unhandled', otlp.env);
  expect(await job.stop(signal)).toBe(signal);
  expect(namesOf(otlp)).toEqual(['db']);
});

test('an SDK that is too old for the preload is refused at start-up', async () => {
  const program = `require('@opentelemetry/sdk-node/package.json').version = '0.57.2'; require('muruna/otel');`;
  const { code, output } = await run(process.execPath, ['--eval', program], { cwd: ROOT });
  expect(code).toBe(1);
  expect(output).toContain('0.217 or later, but 0.57.2 is installed');
});

test('OTEL_CONFIG_FILE sets up the SDK, and a file that is missing is reported', async () => {
  const OTEL_CONFIG_FILE = join(scratchFolder(), 'otel.yaml');
  const without = await startJob('natural', { OTEL_CONFIG_FILE });
  await without.exited;
  expect(without.output).toContain('otel.yaml');

  const provider = 'tracer_provider: { processors: [{ batch: { exporter: { console: {} } } }] }';
  writeFileSync(OTEL_CONFIG_FILE, `file_format: "1.0"\n${provider}\n`);
  const job = await startJob('natural', { OTEL_CONFIG_FILE });
  expect(await job.exited).toBe(3);
  expect(job.output).toContain("name: 'db'");
});

test('a SIGTERM that the application handles flushes, and kills nothing', async () => {
  const otlp = await otlpReceiver();
  const job = await startJob('handled', otlp.env);
  job.child.kill('SIGTERM');
  await job.waitFor(/carrying on/);
  await vi.waitFor(() => expect(namesOf(otlp)).toEqual(['db']), 20_000);
  job.child.stdin.end();
  expect(await job.exited).toBe(0);
});

test('a listener that defers to other listeners is not left waiting for ours', async () => {
  const job = await startJob('polite', (await otlpReceiver()).env);
  expect(await job.stop('SIGTERM')).toBe('SIGTERM');
});

test('close() flushes before the application calls process.exit', async () => {
  const otlp = await otlpReceiver();
  const job = await startJob('close', otlp.env);
  expect(await job.stop('SIGUSR2')).toBe(4);
  expect(namesOf(otlp)).toEqual(['db']);
});

test.each([
  ['unhandled', 'SIGTERM', 'SIGTERM'],
  ['close', 'SIGUSR2', 4],
])('a collector that never answers does not hold up the ending "%s"', async (ending, signal, result) => {
  const collector = (await fakeUpstream()).always('stall');
  const job = await startJob(ending, {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_TIMEOUT: '600000',
  });
  expect(await job.stop(signal)).toBe(result);
});

test('only a signal that was given a destination is started, and the environment is left as it was', async () => {
  const otlp = await otlpReceiver();
  const env = { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${otlp.url}/spans`, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };
  const report = `
    const api = globalThis[Symbol.for('opentelemetry.js.api.1')];
    const variables = Object.keys(process.env).filter((name) => name.startsWith('OTEL_'));
    console.log(JSON.stringify({ trace: !!api?.trace, metrics: !!api?.metrics, variables }))`;
  const started = async (env) => JSON.parse((await run(process.execPath, [...PRELOAD, '-e', report], { env })).output);

  expect(await started({})).toEqual({ trace: false, metrics: false, variables: [] });
  expect(await started(env)).toEqual({ trace: true, metrics: false, variables: Object.keys(env) });
  expect(await started({ ...env, OTEL_SDK_DISABLED: 'true' })).toMatchObject({ trace: false, metrics: false });
});

test('without the SDK, the error says what to install', async () => {
  const folder = scratchFolder();
  cpSync(join(ROOT, 'dist'), folder, { recursive: true });
  const { code, output } = await run(process.execPath, ['telemetry/otel.js'], { cwd: folder, env: { NODE_PATH: '' } });
  expect(code).toBe(1);
  expect(output).toContain('Run: npm install @opentelemetry/sdk-node');
});
