import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { run, start } from './support/processes.ts';
import { describeWith } from './support/programs.ts';

const DEMO = ['--import', 'tsx', 'demo/src/main.ts'];
const STORY = { timeout: 120_000 };
const NO_TOKEN = { env: { MURUNA_TOKEN: '' } };

/** In a process group of its own, so that anything that it leaves behind can be found. */
function startDemo(args, options) {
  const demo = start(process.execPath, [...DEMO, ...args], { ...options, detached: true });
  const signalGroup = (signal) => {
    try {
      return process.kill(-demo.child.pid, signal);
    } catch {
      return false;
    }
  };
  onTestFinished(() => {
    demo.stop();
    signalGroup('SIGKILL');
  });
  return Object.assign(demo, { isAnythingRunning: () => signalGroup(0) });
}

/** If another program has the port already, it is just as taken. */
async function take(port) {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening').catch(() => undefined);
  onTestFinished(() => void server.close());
}

test('the story goes as told, and the demo then exits by itself', STORY, async () => {
  const { code, output } = await run(process.execPath, [...DEMO, '--once'], NO_TOKEN);
  expect(code, output).toBe(0);
  expect(output).toContain('Everything went as told.');
});

test('--host moves the shop off 127.0.0.1, and MURUNA_TOKEN is used but never printed', async () => {
  const token = randomBytes(16).toString('hex');
  const demo = startDemo(['--once', '--host', '::1'], { env: { MURUNA_TOKEN: token } });
  const [, opsUrl, port] = await demo.waitFor(/(http:\/\/\[::1\]:(\d+))\/console.*\n/);

  const status = await fetch(`${opsUrl}/control/status`, { headers: { authorization: `Bearer ${token}` } });
  expect(status.status).toBe(200);
  await expect(fetch(`http://127.0.0.1:${port}/healthz`)).rejects.toThrow();
  expect(demo.output).not.toContain(token);
});

test('a weak token is refused with the cure', async () => {
  expect(await run(process.execPath, [...DEMO, '--once'], { env: { MURUNA_TOKEN: 'secret' } })).toEqual({
    code: 1,
    output: expect.stringContaining('openssl rand'),
  });
});

describeWith('redis-server', 'curl')('with Redis', () => {
  test('the story goes as told on two instances', STORY, async () => {
    const { code, output } = await run(process.execPath, [...DEMO, '--once', '--redis'], NO_TOKEN);
    expect(code, output).toBe(0);
    expect(output).toContain('Both instances found Redis again');
  });

  test('left running beside taken ports, its printed lines work, and SIGINT ends all of it', STORY, async () => {
    await Promise.all([take(3000), take(9464)]);
    const demo = startDemo(['--redis'], NO_TOKEN);
    await demo.waitFor(/muruna undo --all\n/);
    const lines = (pattern) => demo.output.match(pattern).map((line) => line.trim());
    expect(demo.output).not.toMatch(/:(3000|9464)\b/);

    const statuses = [];
    for (const curl of lines(/^ {2}curl .*/gm))
      statuses.push(/HTTP\/1.1 (\d+)/.exec((await run('sh', ['-c', curl])).output)?.[1]);
    expect(statuses).toEqual(['200', '200', '201']);

    // The same script of package.json, without fetching pnpm.
    const script = lines(/^ {2}(export|npx) .*/gm)
      .join('\n')
      .replaceAll('npx -y pnpm@12', 'npm run --silent --');
    const { code, output } = await run('sh', ['-ec', script]);
    expect(code, output).toBe(0);
    expect(output).toMatch(
      /checkout: .*2 instances.*clients\.shipping\.fault.*features\.suggestions\.enabled.*is undone/s,
    );

    expect(await demo.stop('SIGINT')).toBe(0);
    await expect.poll(demo.isAnythingRunning, { timeout: 10_000 }).toBe(false);
  });
});

describeWith('postgres')('with PostgreSQL', () => {
  test('a payment whose process is killed is charged once, and nothing is left running', STORY, async () => {
    const demo = startDemo(['--once', '--postgres'], NO_TOKEN);
    expect(await demo.exited, demo.output).toBe(0);
    expect(demo.output).toContain('✓ The table holds exactly one charge.');
    await expect.poll(demo.isAnythingRunning, { timeout: 10_000 }).toBe(false);
  });
});
