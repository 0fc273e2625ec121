// How V8 lays out and allocates values. If one of these fails, measure whether the code that it names is still needed.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, run } from '../support/processes.ts';

/** Runs a script with V8's inspection functions, and gives what it prints. */
async function inspect(script) {
  const flags = ['--allow-natives-syntax', '--expose-gc'];
  const { code, output } = await run(process.execPath, [...flags, '--eval', script], { cwd: join(ROOT, 'test') });
  expect(code, output).toBe(0);
  return JSON.parse(output);
}

test('layouts.ts: requests share a hidden class by themselves from V8 13, and before it only as dictionaries', async () => {
  const shares = await inspect(`
    const { useDictionaryLayout } = require('../dist/inbound/request/layouts.js');
    const seen = { '/plain': [], '/changed': [] };
    const server = require('express')()
      .use((req, res) => {
        if (req.url === '/changed') useDictionaryLayout(req, res);
        req.added = res.added = true;
        seen[req.url].push([req, res]);
        res.end();
      })
      .listen(0, '127.0.0.1', async () => {
        const url = 'http://127.0.0.1:' + server.address().port;
        for (let turn = 0; turn < 20; turn++) for (const path in seen) await fetch(url + path);
        const share = (all) => all.at(-1).every((object, at) => %HaveSameMap(object, all.at(-2)[at]));
        console.log(JSON.stringify({ plain: share(seen['/plain']), changed: share(seen['/changed']) }));
        server.close().closeAllConnections();
      });`);
  expect(shares).toEqual({ plain: Number.parseInt(process.versions.v8, 10) >= 13, changed: true });
});

test('incoming-request.ts, exchange.ts: a function literal assigned to a property is allocated as long-lived', async () => {
  const isYoung = await inspect(`
    function fill(target) {
      const named = () => target;
      target.literal = () => target;
      target.named = named;
      target.bound = fill.bind(target);
      return target;
    }
    gc();
    const { literal, named, bound } = fill({});
    console.log(JSON.stringify([literal, named, bound].map((value) => %InYoungGeneration(value))));`);
  expect(isYoung).toEqual([false, true, true]);
});

test('digest.ts: a slice as long as a digest is a copy, and lets go of its source', async () => {
  const keptMegabytes = await inspect(`
    const { length } = require('../dist/core/index.js').keyDigest('key');
    const heap = () => (gc(), process.memoryUsage().heapUsed);
    const before = heap();
    globalThis.slices = Array.from({ length: 100 }, () => Buffer.alloc(100_000, 'a').toString().slice(0, length));
    console.log(JSON.stringify((heap() - before) / 1e6));`);
  expect(keptMegabytes).toBeLessThan(2);
});
