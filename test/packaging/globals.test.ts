import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fakeUpstream } from '../support/harness.ts';
import { run } from '../support/processes.ts';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const ENTRY_POINTS = Object.keys(exports).flatMap((path) => (path.endsWith('.json') ? [] : `muruna${path.slice(1)}`));

/** An application has loaded these itself. Every copy of zod 4 shares two globals, which hold the application's settings. */
const loadedBefore = (entry) => ['zod', ...(entry === 'muruna/nest' ? ['@nestjs/core'] : [])];

const SNAPSHOT = `
  const http = require('node:http');
  const https = require('node:https');
  const owners = { globalThis, Object: Object.prototype, Promise, Error, Reflect, http, https, env: process.env };
  // A look at one of these makes Node.js load its own undici, which would hide ours.
  const lazy = ['FormData', 'Headers', 'Request', 'Response', 'MessageEvent', 'CloseEvent', 'ErrorEvent', 'WebSocket', 'EventSource'];
  const snapshot = () => {
    const values = new Map(process.eventNames().map((name) => ['listeners of ' + String(name), process.listenerCount(name)]));
    for (const [name, owner] of Object.entries(owners)) {
      for (const key of Reflect.ownKeys(owner)) if (!lazy.includes(key)) values.set(name + '.' + String(key), Object.getOwnPropertyDescriptor(owner, key));
    }
    return values;
  };
  // Node.js turns some of its getters into values when they are first read.
  const isSame = (a, b) => a === b || (typeof a === 'object' && typeof b === 'object' && (a.get || Object.is(a.value, b.value)));
  const changesSince = (before, after = snapshot()) =>
    [...new Set([...before.keys(), ...after.keys()])].filter((name) => !isSame(before.get(name), after.get(name)));
`;

/** It runs a turn later, because `node -e` takes its own globals back after the script. */
async function resultOf(code) {
  const { output } = await run(process.execPath, [
    '-e',
    `${SNAPSHOT} setImmediate(async () => console.log(await (async () => { ${code} })()))`,
  ]);
  return output.trim();
}

test.each(ENTRY_POINTS)('importing %s changes no global', async (entry) => {
  const result = await resultOf(`
    for (const name of ${JSON.stringify(loadedBefore(entry))}) await import(name);
    const before = snapshot();
    await import('${entry}');
    return JSON.stringify(changesSince(before));`);
  expect(result).toBe('[]');
});

test("a client's calls leave the global dispatcher to Node's own fetch", async () => {
  const { url } = await fakeUpstream();
  const result = await resultOf(`
    require('zod');
    const before = snapshot();
    const resilience = require('muruna').createResilience({ service: 'shop', logLevel: 'silent' });
    const client = resilience.client({ name: 'stock', baseUrl: '${url}' });
    await client.get('/');
    const taken = changesSince(before).filter((name) => name.startsWith('globalThis'));
    await client.fetch('/');
    const { status } = await fetch('${url}', { method: 'POST', headers: { 'Content-Length': '2' }, body: '{}' });
    await resilience.close();
    const isOurs = globalThis[Symbol.for('undici.globalDispatcher.1')] instanceof require('undici').Agent;
    return JSON.stringify({ taken, status, isOurs });`);
  expect(result).toBe('{"taken":[],"status":200,"isOurs":false}');
});
