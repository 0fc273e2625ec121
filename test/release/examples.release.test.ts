// The last release's manual, unchanged, against the current build.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import express from 'express';
import * as current from 'muruna';
import { build } from 'rolldown';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { controlled, muruna } from '../control/support.ts';
import { blocksOf } from '../docs/pages.ts';
import { fakeUpstream, serve } from '../support/harness.ts';
import { ROOT, run } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { filesOf } from '../support/releases.ts';
import { openShop, visit } from './shop.mjs';

const RELEASE = '0.2.0';

/** The release's own tests of its manual. They compile every `ts` block, and run the guide's examples. */
const ITS_TESTS = [
  'test/docs/snippets.test.ts',
  'test/docs/start.serial.test.ts',
  'test/docs/recipes.test.ts',
  'test/docs/login.test.ts',
  'test/postgres/manual.serial.test.ts',
  'test/platforms/runners.serial.test.ts',
];

/** What test/docs/ambient.d.ts lets a block use. */
const GLOBALS = `
  import express from 'express';
  import { createResilience } from 'muruna';
  const resilience = createResilience({ service: 'given' });
  Object.assign(globalThis, { resilience, app: express() });
`;

const describeIfInstalled = describeWith('git', 'bash', 'curl', 'openssl', 'postgres', 'redis-server');

describeIfInstalled(`the manual of ${RELEASE}`, { timeout: 300_000 }, () => {
  let folder;
  const page = (path) => readFileSync(join(folder, path), 'utf8');

  beforeAll(async () => {
    folder = await filesOf(RELEASE);
    for (const path of ['dist', 'test/node_modules']) symlinkSync(join(ROOT, path), join(folder, path));
    copyFileSync(join(ROOT, 'package.json'), join(folder, 'package.json'));
    mkdirSync(join(folder, 'test/blocks'));
    writeFileSync(join(folder, 'test/blocks/globals.mjs'), GLOBALS);
    writeFileSync(
      join(folder, 'test/blocks/tsconfig.json'),
      '{ "compilerOptions": { "experimentalDecorators": true } }',
    );
  });

  /** Runs a block as a program, on ports that the system picks, and gives what it printed. */
  async function runBlock(code) {
    const cwd = join(folder, 'test/blocks');
    writeFileSync(
      join(cwd, 'block.ts'),
      `${code.replace(/listen\(\d+.*?\)/g, "listen(0, '127.0.0.1')")}\nprocess.exit();`,
    );
    const env = { REDIS_URL: undefined, OPENAI_API_KEY: 'unused', STRIPE_KEY: 'unused' };
    const [input, tsconfig, file] = ['block.ts', 'tsconfig.json', 'block.mjs'].map((name) => join(cwd, name));
    await build({
      input,
      tsconfig,
      platform: 'node',
      external: (id) => id !== input && !id.startsWith('@oxc-project/'),
      treeshake: false,
      output: { file },
    });
    const result = await run(process.execPath, ['--import', './globals.mjs', file], {
      cwd,
      env,
    });
    expect(result.code, code + result.output).toBe(0);
    return result.output;
  }

  test.each(ITS_TESTS)('passes its own %s', async (file) => {
    const args = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--maxWorkers=1', '--no-cache', file];
    const env = { NO_COLOR: '1', FORCE_COLOR: undefined, VITEST: undefined };
    const { code, output } = await run(process.execPath, args, { cwd: folder, env });
    expect(code, output).toBe(0);
    expect(output).toMatch(/Tests +\d+ passed \(/);
  });

  test('has no other TypeScript block that is refused at start-up', async () => {
    const pages = readdirSync(join(folder, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
    const blocks = ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap((path) => blocksOf(page(path), 'ts'));
    // Its own tests run those that use a database, and the primary of a cluster does not use Muruna.
    const others = blocks.filter((code) => !/\bdb\.(?:query|transaction)\b|store: db\b|node:cluster/.test(code));

    expect(others.length).toBeGreaterThan(10);
    for (const code of others) await runBlock(code.replace('/mnt/share/prices.csv', 'block.ts'));
  });

  test("still sends JSON by axios over a client's fetch", async () => {
    const upstream = (await fakeUpstream()).always({ json: { id: 'ch_1' } });
    const code = blocksOf(page('docs/guide/migrating.md'), 'ts').at(-1).replace('http://localhost:4000', upstream.url);

    const output = await runBlock(`${code}\nconsole.log((await api.post('/charges', { amount: 5 })).data.id);`);

    expect(output).toContain('ch_1');
    expect(upstream.requests).toMatchObject([{ url: '/charges', body: '{"amount":5}' }]);
  });

  test('names only commands and options that still exist', () => {
    const { commands } = createRequire(import.meta.url)(join(ROOT, 'dist/cli/program.js')).createProgram();
    const existing = commands.flatMap((command) => [
      command.name(),
      ...command.options.map(({ long }) => `${command.name()} ${long}`),
    ]);
    const rows = [
      ...page('docs/reference/command.md')
        .split('## Exit codes')[0]
        .matchAll(/^\| `(?:-\w, )?([\w-]+).*?` +\| (.*?) +\|/gm),
    ];
    const documented = rows.flatMap(([, name, users]) =>
      name.startsWith('--') ? users.split(', ').map((command) => `${command} ${name}`) : name,
    );

    expect(documented.length).toBeGreaterThan(50);
    expect(documented.filter((name) => !existing.includes(name))).toEqual([]);
  });

  test('has commands for an incident that all succeed', async () => {
    const { resilience, cli } = await controlled();
    const shipping = resilience.client({ name: 'shipping', baseUrl: (await fakeUpstream()).url });
    resilience.feature('suggestions');
    const guards = [resilience.shed({ name: 'front' }), resilience.rateLimit({ name: 'api', limit: 100 })];
    const track = async (_req, res) => res.json((await shipping.get('/track/:id', { params: { id: 1 } })).status);
    await fetch(await serve(express().use(resilience.middleware(), guards, track)));
    const table = page('docs/guide/incidents.md').match(/^\| (?!The problem).*/gm);
    const lines = [...table.join('\n').matchAll(/`(.*?)`/g)].map(([, line]) => line);

    expect(lines).toHaveLength(10);
    for (const line of [...lines, 'status', 'audit', 'undo']) {
      const args = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
      expect(await cli(...args), line).toMatchObject({ code: 0, stderr: '' });
    }
  });

  test('has a policy file that passes the check, and a command that writes the dashboards', async () => {
    const file = join(folder, 'policy.yaml');
    writeFileSync(file, blocksOf(page('docs/reference/policy-file.md'), 'yaml')[0]);
    const [line] = blocksOf(page('docs/guide/production.md'), 'sh');
    const words = line.replace('--out monitoring', `--out ${folder}/monitoring`).match(/[^\s\\]+/g);

    for (const args of [['check', file], words.slice(2)])
      expect(await muruna(args)).toMatchObject({ code: 0, stderr: '' });
  });

  test("has a Redis ACL that lacks only what the changelog's upgrade step adds", async () => {
    const redis = await startRedis();
    const [acl] = blocksOf(page('docs/reference/redis.md'), 'text');
    await redis.call(...acl.trim().split(' '));
    const url = redis.url.replace('//', '//checkout:PASSWORD@');
    const shop = await openShop(current, { service: 'checkout', redis: url });
    onTestFinished(() => shop.close());

    const { control } = await visit(shop);

    expect(control.status.redis).toBe('up');
    const denied = (await redis.call('ACL', 'LOG', 100)).map((entry) => entry[entry.indexOf('object') + 1]);
    // ioredis names itself to the server, and goes on if it may not.
    const needed = denied.filter((command) => !/^(client|hello)/.test(command));
    const changelog = readFileSync(join(ROOT, 'CHANGELOG.md'), 'utf8');
    expect(needed.filter((command) => !changelog.includes(`+${command}`))).toEqual([]);
  });
});
