import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ROOT, run, scratchFolder } from '../../test/support/processes.ts';
import { describeWith, findProgram } from '../../test/support/programs.ts';
import { DEFAULT_FILES, GENERATED } from './files.ts';

const COMPOSE = join(ROOT, 'dashboards/compose');

test('the committed files are what the source generates (if not, run pnpm dashboards)', () => {
  const folder = join(ROOT, 'dashboards/generated');
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  expect(Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]))).toEqual(GENERATED);
});

const { services, volumes } = parse(readFileSync(join(COMPOSE, 'compose.yaml'), 'utf8'));
const mountsOf = (service) => (service.volumes ?? []).map((volume) => volume.split(':'));

test('the Compose file mounts what exists, and publishes only on loopback', () => {
  const sources = Object.values(services).flatMap((service) => mountsOf(service).map(([source]) => source));
  const { context, dockerfile } = services.demo.build;
  const paths = [...sources.filter((source) => !(source in volumes)), join(context, dockerfile)];
  const published = Object.values(services).flatMap(({ ports = [] }) => ports);

  expect(paths.filter((path) => !existsSync(join(COMPOSE, path)))).toEqual([]);
  expect(published.filter((port) => !port.startsWith('127.0.0.1:'))).toEqual([]);
});

test("the Compose file's command writes each file where Prometheus and Grafana look for it", async () => {
  const root = scratchFolder();
  const [, ...args] = services.files.command;
  expect(await run(process.execPath, args.with(-1, join(root, args.at(-1))))).toMatchObject({ code: 0 });
  const written = Object.fromEntries(mountsOf(services.files));
  const seenBy = (service) =>
    mountsOf(service)
      .filter(([source]) => source in written)
      .flatMap(([source, target]) =>
        readdirSync(join(root, written[source]), { recursive: true }).map((path) => join(target, path)),
      );
  const [rules] = parse(readFileSync(join(COMPOSE, 'prometheus.yml'), 'utf8')).rule_files;
  const [provider] = parse(DEFAULT_FILES['grafana/provisioning/dashboards/muruna.yml']).providers;

  expect(seenBy(services.prometheus)).toEqual([join('/etc/prometheus', rules)]);
  expect(seenBy(services.grafana)).toEqual(
    expect.arrayContaining([
      join(provider.options.path, 'muruna-overview.json'),
      '/etc/grafana/provisioning/dashboards/muruna.yml',
      '/etc/grafana/provisioning/datasources/muruna.yml',
    ]),
  );
});

describeWith('promtool')('with promtool', () => {
  test("the Compose file's Prometheus configuration is valid", async () => {
    const args = ['check', 'config', '--syntax-only', join(COMPOSE, 'prometheus.yml')];
    expect(await run(findProgram('promtool'), args)).toMatchObject({ code: 0 });
  });
});
