import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { quote, Traffic } from '../../demo/src/rig/traffic.ts';
import { ROOT } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { startPrometheus } from './prometheus.ts';
import { startShopAndTerminal } from './rig.ts';
import { blocksIn } from './runbook.ts';

/** What an alert's `shell` annotation sets, and what the person on call chooses. */
const VARIABLES = {
  DEPENDENCY: 'shipping',
  SETTINGS: 'clients.shipping',
  ENDPOINT: 'GET /estimate',
  ROUTE: 'POST /quote',
  LIMIT: 'search',
  SHED: 'shop',
  FEATURE: 'suggestions',
  CLIENT: "o'hara & co",
  NEW_LIMIT: '5',
  TIMEOUT_MS: '900',
  DEADLINE_MS: '400',
  CONCURRENCY: '8',
  PER_SECOND: '50',
  OVERRIDE: 'features.restocking.enabled',
  SETTING: 'limits.login.limit',
  VALUE: '3',
};

describeWith(
  'redis-server',
  'prometheus',
  'curl',
  'openssl',
)('pasted into a shell', { timeout: 90_000 }, () => {
  let terminal;
  let prometheus;
  beforeAll(async () => {
    terminal = await startShopAndTerminal();
    prometheus = await startPrometheus('groups: []', [[terminal.env.MURUNA_URL, { job: 'checkout' }]]);
    // Only an endpoint that has been called can be forced.
    const traffic = new Traffic(terminal.shop);
    await traffic.send(quote('ada'));
    await traffic.close();
  });
  afterAll(() => terminal?.shop.close());

  const control = async (route, body) => {
    const { MURUNA_URL, MURUNA_TOKEN } = terminal.env;
    const init = { method: body ? 'POST' : 'GET', headers: { authorization: `Bearer ${MURUNA_TOKEN}` } };
    return (await fetch(`${MURUNA_URL}/control/${route}`, { ...init, body: JSON.stringify(body) })).json();
  };

  test.each(readdirSync(join(ROOT, 'dashboards/runbooks')))(
    'every command of %s works, and Undo leaves nothing',
    async (file) => {
      await control('changes', { command: 'undo', all: true, who: 'test' });
      await control('changes', { command: 'feature', name: 'restocking', enabled: false, who: 'test' });
      const blocks = blocksIn(readFileSync(join(terminal.runbooks, file), 'utf8'), 'sh');
      const [{ id, dependencies }] = (await control('status')).instances;
      const { name, replicas } = dependencies.find((dependency) => dependency.replicas);
      const result = await terminal.shell(blocks.join('\n'), {
        ...VARIABLES,
        ...(file === 'MurunaLastReplica.md' && { DEPENDENCY: name, REPLICA: replicas[0].replica }),
        INSTANCE: id,
        POLICY_FILE: terminal.policyFile,
        PROMETHEUS_URL: prometheus.url,
      });

      expect(result.code, result.output).toBe(0);
      const left = (await control('status')).overrides.map(({ path }) => path);
      // To undo the ending of an override is to set it again.
      const expected = file === 'MurunaOverrideLeftOn.md' ? [VARIABLES.SETTING] : [];
      expect(left.filter((path) => path !== VARIABLES.OVERRIDE)).toEqual(expected);
    },
  );

  test('a command whose variable is not set stops, names it and changes nothing', async () => {
    const runbook = readFileSync(join(terminal.runbooks, 'MurunaRetryStorm.md'), 'utf8');
    const before = (await control('status')).overrides;
    const { code, output } = await terminal.shell(
      blocksIn(runbook, 'sh').find((block) => block.includes('retries off')),
    );
    expect([code === 0, output]).toEqual([false, expect.stringContaining('DEPENDENCY')]);
    expect((await control('status')).overrides).toEqual(before);
  });
});
