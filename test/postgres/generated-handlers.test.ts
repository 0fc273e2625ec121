import express from 'express';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serve } from '../support/harness.ts';
import { startPostgres } from '../support/postgres.ts';
import { startService } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { seededRandom } from '../support/random.ts';
import { eventually } from '../support/redis.ts';

const SERVICE = new URL('./generated-service.mjs', import.meta.url);
const FIRST_SEED = Number(process.env.SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 1) }, (_, index) => FIRST_SEED + index);
const HANDLERS = 40;

const POSTS = ['client', 'clientFetch', 'policy', 'fetch', 'http', 'madeUpKey'];
const FAULTS = ['throw', 'refusal', 'conflict', 'conflict', 'timeout', 'hangUp', 'hangUp', 'hangUp', 'kill'];
const REPLIES = ['json', 'pieces', 'pipeline', 'pipe', 'sendFile', 'download'];

function generate(random, seed, number) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const steps = ['insert', ...Array.from({ length: pick([0, 1, 2, 3]) }, () => pick(['insert', pick(POSTS)]))];
  const route = random() < 0.2 ? 'transaction' : 'store';
  const fault = route === 'transaction' ? 'conflict' : FAULTS[number % FAULTS.length];
  steps.splice(Math.max(pick([...steps.keys()]), pick([0, steps.length])), 0, fault);
  return { id: `${seed}-${number}`, route, steps, fault, reply: pick(REPLIES) };
}

/** What the manual promises: the run whose rows are kept, if any is, and the writes that arrive, each once. */
function promisedFor({ id, steps, fault }) {
  const before = steps.slice(0, steps.indexOf(fault));
  const isFinal = fault !== 'hangUp' && before.some((step) => POSTS.includes(step));
  const run = fault === 'hangUp' ? 1 : 2;
  return {
    rows: isFinal ? [] : steps.filter((step) => step === 'insert').map(() => run),
    writes: (isFinal ? before : steps).flatMap((step, index) => (POSTS.includes(step) ? `/${id}/${index}` : [])),
    // After a hang-up, a file or a stream has nowhere to go, and its reply may be lost.
    status: isFinal ? 500 : fault === 'hangUp' ? expect.toBeOneOf([201, 500]) : 201,
  };
}

describeWith('postgres')('generated handlers, in separate processes', { timeout: 120_000 }, () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres();
    await server.call('create table effects (id text, run int)');
  });
  afterAll(() => server.stop());

  test.each(SEEDS)('lose no write and repeat none, whatever fault they meet (seed %i)', async (seed) => {
    const arrived = [];
    const bank = await serve(express().use((req, res) => res.json(arrived.push(req.path))));
    const launch = () => startService(SERVICE, { DATABASE_URL: server.url, BANK_URL: bank });
    let [first, other] = await Promise.all([launch(), launch()]);
    onTestFinished(() => Promise.all([first.stop(), other.stop()]));

    async function send({ url }, handler, tries, signal) {
      const headers = { 'content-type': 'application/json', 'idempotency-key': handler.id, 'x-try': tries };
      const reply = await fetch(`${url}/${handler.route}`, {
        method: 'POST',
        headers,
        body: JSON.stringify(handler),
        signal,
      });
      await reply.text();
      return reply.status;
    }

    /** The first try meets the fault. With a key, the caller then asks the other process until it has an answer. */
    async function play(handler) {
      const caller = new AbortController();
      const exited = handler.fault === 'kill' && first.exited;
      const sent = send(first, handler, 1, caller.signal).catch(() => 'cut');
      if (handler.fault === 'hangUp')
        await first.waitFor(new RegExp(`leave ${handler.id}\\.`)).then(() => caller.abort());
      let status = await sent;
      if (exited) first = await exited.then(launch);
      if (handler.route === 'store') {
        expect(status).not.toBe(201);
        await eventually(async () => {
          status = await send(other, handler, 2);
          expect(status).not.toBe(409);
        });
      }
      const rows = (await server.call('select run from effects where id = $1', [handler.id])).map(({ run }) => run);
      return { rows, writes: arrived.splice(0), status };
    }

    const random = seededRandom(seed);
    for (let number = 0; number < HANDLERS; number++) {
      const handler = generate(random, seed, number);
      expect.soft(await play(handler), JSON.stringify(handler)).toEqual(promisedFor(handler));
    }
  });
});
