import { execFile } from 'node:child_process';
import { join } from 'node:path';
import express from 'express';
import { expect, onTestFinished } from 'vitest';
import { instance, serve } from '../support/harness.ts';
import { ROOT, startService } from '../support/processes.ts';
import { eventually } from '../support/redis.ts';

export const TOKEN = '9f2c41d7b8e65a03c7d19e4b';
export const READ_TOKEN = '51ae7c30d9f8426b1e0a7d3c';

/** Runs the built command. */
export function muruna(args, env = {}) {
  const options = { env: { PATH: process.env.PATH, USER: 'sam', MURUNA_TOKEN: TOKEN, ...env } };
  return new Promise((resolve) => {
    execFile(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
  });
}

/** Ways to control the instance whose `ops()` is at `opsUrl`. */
function controls(opsUrl) {
  const cli = (...args) => muruna(args, { MURUNA_URL: opsUrl });
  async function api(route, body, token = TOKEN) {
    const response = await fetch(`${opsUrl}/control/${route}`, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  /** Runs a command that must succeed, and gives what it printed. */
  async function run(line, ...more) {
    const { code, stdout, stderr } = await cli(...line.split(' '), ...more);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    return stdout;
  }
  const change = (request) => api('changes', request);
  const status = async () => (await api('status')).body;
  return {
    opsUrl,
    cli,
    run,
    api,
    change,
    status,
    set: (settings, more) => change({ command: 'set', settings, ...more }),
  };
}

/** An instance in this process, on a manual clock, with its control API on. */
export async function controlled(options = {}) {
  const made = instance({ controlToken: TOKEN, controlReadToken: READ_TOKEN, ...options });
  return { ...made, ...controls(await serve(express().use(made.resilience.ops()))) };
}

/** A process of shop-service.mjs, once it is ready for traffic. */
export async function startShop(env, nodeOptions = []) {
  const file = new URL('shop-service.mjs', import.meta.url);
  const shop = await startService(file, { MURUNA_TOKEN: TOKEN, UPSTREAM: 'http://127.0.0.1:1', ...env }, nodeOptions);
  onTestFinished(() => shop.stop());
  expect((await fetch(`${shop.url}/ops/readyz`)).status).toBe(200);
  async function get(path) {
    const response = await fetch(shop.url + path);
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  const suggests = async () => (await get('/features')).body.suggestions;
  return Object.assign(shop, controls(`${shop.url}/ops`), { get, suggests });
}

/** Processes that have found each other, one for each environment. */
export async function startShops(...envs) {
  const shops = await Promise.all(envs.map((env) => startShop(env)));
  for (const shop of shops)
    await eventually(async () => expect((await shop.status()).instances).toHaveLength(envs.length));
  return shops;
}
