import { hash } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { DEFAULT_FILES } from '../../dashboards/src/files.ts';
import { ROOT, run, scratchFolder } from '../support/processes.ts';
import { describeWith, findProgram } from '../support/programs.ts';

const RULES = 'prometheus/rules.yml';
const OVERVIEW = 'grafana/dashboards/muruna-overview.json';
const BUDGETS = 'grafana/dashboards/muruna-budgets.json';
const RUNBOOK = 'runbooks/MurunaRetryStorm.md';
const RECEIPT = 'muruna-dashboards.json';

function newFolder() {
  const out = join(scratchFolder(), 'my monitoring');
  return {
    out,
    muruna: (...args) => run(process.execPath, ['dist/cli/main.js', 'dashboards', '--out', out, ...args]),
    read: (path) => readFileSync(join(out, path), 'utf8'),
    files: () => readdirSync(out, { recursive: true }).filter((path) => statSync(join(out, path)).isFile()),
  };
}

test('with no choices it writes the default dashboards, rules, provisioning and runbooks', async () => {
  const { muruna, read } = newFolder();
  const { code, output } = await muruna('--json');
  const { written } = JSON.parse(output);

  expect(code).toBe(0);
  expect(written).toEqual(
    expect.arrayContaining([RULES, OVERVIEW, RUNBOOK, 'grafana/provisioning/dashboards/muruna.yml']),
  );
  for (const path of written) {
    expect(read(path), path).toBe(DEFAULT_FILES[path] ?? readFileSync(join(ROOT, 'dashboards', path), 'utf8'));
  }
});

test('objectives and the runbook URL reach every rule and panel, and later runs remember them', async () => {
  const { muruna, read, files } = newFolder();
  await muruna('--availability', '99.95%', '--latency', '1s', '--latency-target', '0.95');
  const { output } = await muruna('--runbook-url', 'https://wiki.example.com/ops/run books/');

  expect(output).toContain('99.95% of requests succeed, and 95% are served within 1 s');
  for (const text of [read(RULES), JSON.stringify(JSON.parse(read(BUDGETS))).replaceAll('\\"', '"')]) {
    for (const part of ['/ 0.0005', '/ 0.05', 'le=~"1([.]0)?"', '/ops/run%20books/MurunaLatencyBurn.md']) {
      expect(text).toContain(part);
    }
  }
  expect(files().filter((path) => /<<|\/public\/runbooks|0\[\.\]5|99\.9%/.test(read(path)))).toEqual([]);
});

test.each([
  ['--availability', '99.9', 'such as 99.9%'],
  ['--availability', '100%', 'from 50% to 99.9999%'],
  ['--availability', '0.1%', 'from 50%'],
  ['--latency-target', 'most', 'Give a share'],
  ['--latency', '300ms', '250ms, 500ms, 750ms'],
  ['--latency', '500', 'with its unit'],
  ['--runbook-url', 'wiki.example.com', 'http(s) address'],
  ['--runbook-url', 'javascript:alert(1)', 'http(s) address'],
  ['--runbook-url', 'https://ada:pw@example.com/runbooks', 'no user'],
  ['--runbook-url', 'https://example.com/wiki?page=', 'query'],
  ['--runbook-url', 'https://example.com/$job', 'Percent-encode'],
  ['--out', '', 'a folder'],
])('%s %j is refused with the cure, and nothing is written', async (option, value, cure) => {
  const { muruna, out } = newFolder();
  expect(await muruna(option, value)).toEqual({ code: 2, output: expect.stringContaining(cure) });
  expect(existsSync(out)).toBe(false);
});

test('an edited file stops the whole run until it is kept or replaced', async () => {
  const { muruna, read, out } = newFolder();
  await muruna();
  appendFileSync(join(out, RUNBOOK), 'Call the shipping desk.\n');
  const rules = read(RULES);

  const refused = await muruna('--availability', '99%', '--json');
  expect([refused.code, JSON.parse(refused.output).edited, read(RULES)]).toEqual([1, [RUNBOOK], rules]);

  expect((await muruna('--availability', '99%', '--keep-edited')).code).toBe(0);
  expect(read(RULES)).not.toBe(rules);
  expect(await muruna()).toEqual({ code: 1, output: expect.stringContaining(RUNBOOK) });
  expect(read(RUNBOOK)).toContain('shipping desk');

  expect((await muruna('--force')).code).toBe(0);
  expect(read(RUNBOOK)).not.toContain('shipping desk');
});

test("an older version's file is updated, but the same file with no receipt is taken for the user's", async () => {
  const { muruna, read, out } = newFolder();
  await muruna();
  writeFileSync(join(out, RULES), 'groups: []\n');
  const receipt = JSON.parse(read(RECEIPT));

  writeFileSync(join(out, RECEIPT), JSON.stringify({ ...receipt, sha256: {} }));
  expect((await muruna()).code).toBe(1);

  writeFileSync(
    join(out, RECEIPT),
    JSON.stringify({
      ...receipt,
      sha256: { [RULES]: hash('sha256', 'groups: []\n') },
      choices: { ...receipt.choices, kubernetes: undefined, labels: undefined },
    }),
  );
  expect(JSON.parse((await muruna('--json')).output).written).toEqual([RULES]);
});

test('a damaged receipt, or a file where the folder should be, gets a message and no stack trace', async () => {
  const damaged = newFolder();
  await damaged.muruna();
  writeFileSync(join(damaged.out, RECEIPT), '<<<<<<< HEAD');
  expect(await damaged.muruna()).toEqual({ code: 1, output: expect.stringMatching(/^.*is damaged.*\n$/) });

  const blocked = newFolder();
  writeFileSync(blocked.out, 'mine');
  expect(await blocked.muruna()).toEqual({ code: 1, output: expect.stringMatching(/^Cannot write to .*\n$/) });
});

test('labels reach every Kubernetes resource as text, and stay until others are given', async () => {
  const { muruna, read, files } = newFolder();
  const resources = () => files().filter((path) => path.startsWith('kubernetes'));
  const labelsOf = (path) => parse(read(path), { version: '1.1' }).metadata.labels;
  await muruna('--labels', 'release=kps, example.com/paged=yes', '--labels', 'tier=010');
  expect((await muruna('--latency', '1s')).code).toBe(0);
  expect(resources().length).toBeGreaterThan(2);
  for (const path of resources()) {
    expect(labelsOf(path)).toMatchObject({ release: 'kps', 'example.com/paged': 'yes', tier: '010' });
  }
  expect((await muruna('--labels', 'team=shop')).output).toContain('Kubernetes resources: team=shop\n');
  await muruna('--labels', '');
  expect(labelsOf('kubernetes/pod-monitor.yaml')).toEqual({ 'app.kubernetes.io/part-of': 'muruna' });
});

test('Kubernetes resources that some runs left alone are not taken for edited', async () => {
  const { muruna } = newFolder();
  await muruna('--kubernetes');
  await muruna('--no-kubernetes', '--availability', '99%');

  const { code, output } = await muruna('--kubernetes', '--json');

  expect([code, JSON.parse(output).written]).toEqual([0, expect.arrayContaining(['kubernetes/prometheus-rule.yaml'])]);
});

test.each(['release', 'release=a b', 'release=a=b', '=a'])('the label %s is refused', async (label) => {
  expect(await newFolder().muruna('--labels', label)).toEqual({
    code: 2,
    output: expect.stringContaining('NAME=VALUE'),
  });
});

describeWith('promtool')('with promtool', () => {
  test('the rules are valid at the edges of what is accepted', async () => {
    const { muruna, out } = newFolder();
    await muruna(
      '--availability',
      '99.9999%',
      '--latency',
      '5ms',
      '--latency-target',
      '50%',
      '--runbook-url',
      'http://[::1]:8080',
    );
    expect(await run(findProgram('promtool'), ['check', 'rules', join(out, RULES)])).toMatchObject({ code: 0 });
  });
});
