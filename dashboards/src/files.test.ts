import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ROOT, run } from '../../test/support/processes.ts';
import { describeWith, findProgram } from '../../test/support/programs.ts';
import { GENERATED } from './files.ts';

const COMPOSE = join(ROOT, 'dashboards/compose');

test('the committed files are what the source generates (if not, run pnpm dashboards)', () => {
  const folder = join(ROOT, 'dashboards/generated');
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  expect(Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]))).toEqual(GENERATED);
});

test('the Compose file mounts what exists, where the provisioning looks for it, and publishes only on loopback', () => {
  const { services } = parse(readFileSync(join(COMPOSE, 'compose.yaml'), 'utf8'));
  const mounts = Object.values(services).flatMap(({ volumes = [] }) => volumes.map((volume) => volume.split(':')));
  const [provider] = parse(GENERATED['grafana/provisioning/dashboards/muruna.yml']).providers;
  const { context, dockerfile } = services.demo.build;

  expect(
    [...mounts.map(([source]) => source), join(context, dockerfile)].filter((path) => !existsSync(join(COMPOSE, path))),
  ).toEqual([]);
  expect(mounts).toContainEqual(['../generated/grafana/dashboards', provider.options.path, 'ro']);
  expect(
    Object.values(services).flatMap(({ ports }) => ports.filter((port) => !port.startsWith('127.0.0.1:'))),
  ).toEqual([]);
});

describeWith('promtool')('with promtool', () => {
  test("the Compose file's Prometheus configuration is valid", async () => {
    const args = ['check', 'config', '--syntax-only', join(COMPOSE, 'prometheus.yml')];
    expect(await run(findProgram('promtool'), args)).toMatchObject({ code: 0 });
  });
});
