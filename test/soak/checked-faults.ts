// Faults that check their own effect, by requests beside the callers' traffic.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, vi } from 'vitest';
import { send } from '../support/callers.ts';
import { CHECKOUT_WAYS } from './callers.ts';

/** Another fault may be in the way for a few seconds. */
const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

const visit = (url, { headers, ...options } = {}) =>
  send(url, { ...options, headers: { 'x-user': randomUUID(), ...headers }, signal: AbortSignal.timeout(15_000) });

/** It names no user, so it is counted by its address. */
const helpFrom = (url, from) => send(`${url}/help`, { from, signal: AbortSignal.timeout(15_000) });

const expectStatus = async (response, status) => expect((await response).status).toBe(status);

/** Each fault by name, as in faults.ts. What it finds goes to the two tallies. */
export function checkedFaultsOn({ fleet, seen, killOne, change, random }, checks, calls) {
  const survivor = () => Math.floor(2 * random());

  /** Checks a change on the instance that took it, since Redis may be down. */
  const liveChange = (name, commandFor, whileOn, afterwards) => async () => {
    const index = survivor();
    const [instance, peer] = [fleet[index], fleet[1 - index]];
    let id;
    await checks.check(`${name} applies`, async () => {
      [{ id }] = (await soon(() => change({ ...commandFor(instance), forMs: 120_000 }, instance))).changes;
      await whileOn(instance.url, peer.url);
    });
    return () =>
      checks.check(`${name} is undone`, async () => {
        await change({ command: 'undo', id }, instance);
        await soon(() => afterwards(instance.url));
      });
  };

  /** A shed or a limit may reject the request first, but it must not be served. */
  async function expectRejected(request, code) {
    const responses = [];
    await soon(async () => {
      responses.push(await request());
      expect(responses.at(-1).body.code).toBe(code);
    });
    expect(responses.map(({ status }) => status)).not.toContain(200);
  }

  let kills = 0;
  async function killInMidCheckout() {
    const way = CHECKOUT_WAYS[kills++ % CHECKOUT_WAYS.length];
    let order;
    const checkOut = ({ url }, headers) =>
      visit(`${url}/checkout/${way}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', 'idempotency-key': order, ...headers },
        body: JSON.stringify({ order }),
      });
    let restart;
    await checks.check('a kill after an outside write is final', async () => {
      try {
        await soon(async () => {
          order = randomUUID();
          let isOver = false;
          const end = () => {
            isOver = true;
          };
          checkOut(fleet[2], { 'x-stall': 'yes' }).then(end, end);
          await vi.waitUntil(() => isOver || seen.writes.includes(`checkout ${order}`), 16_000);
          expect(isOver).toBe(false);
        });
      } finally {
        restart = await killOne();
      }
      await expectRejected(() => checkOut(fleet[survivor()]), 'IDEMPOTENT_REPLY_LOST');
    });
    return restart;
  }

  /** In arrival order, a user's query would wait behind the job's for longer than its deadline. */
  async function fillPool() {
    const { url } = fleet[survivor()];
    await checks.check('a busy pool serves a job and its users', async () => {
      await soon(() => expectStatus(visit(`${url}/report`), 200));
      let isOver = false;
      const running = visit(`${url}/job`, { method: 'POST' }).finally(() => {
        isOver = true;
      });
      const user = async () => {
        while (!isOver) {
          const { body } = await visit(`${url}/report`);
          // A limit or the shed may reject it before it asks the pool.
          if (!/^(RATE_LIMITED|OVERLOADED)$/.test(body.code))
            calls.add('healthy: a query in a busy pool', body.code ?? 'served');
          await sleep(50);
        }
      };
      const [{ body }] = await Promise.all([running, user()]);
      expect(body).toEqual({ failures: [], didWait: true });
    });
    return () => {};
  }

  return {
    'other: an instance killed': killInMidCheckout,
    'other: a job fills the pool': fillPool,
    'live: route off': liveChange(
      'route off',
      () => ({ command: 'route', name: 'GET /search', enabled: false }),
      async (url) => {
        await expectRejected(() => visit(`${url}/search`), 'ROUTE_OFF');
        await soon(() => expectStatus(visit(`${url}/help`), 200));
      },
      (url) => expectStatus(visit(`${url}/search`), 200),
    ),
    'live: drain': liveChange(
      'drain',
      ({ id }) => ({ command: 'drain', name: id }),
      async (url, peerUrl) => {
        await soon(() => expectStatus(visit(`${url}/readyz`), 503));
        await soon(async () => {
          const { status, headers } = await visit(`${url}/help`, { headers: { connection: 'keep-alive' } });
          expect([status, headers.connection]).toEqual([200, 'close']);
        });
        await soon(() => expectStatus(visit(`${peerUrl}/readyz`), 200));
      },
      (url) => expectStatus(visit(`${url}/readyz`), 200),
    ),
    'live: a subnet blocked': liveChange(
      "a subnet's limit",
      () => ({ command: 'limit', name: 'api', limit: 0, client: '127.0.9.0/24' }),
      async (url) => {
        await expectRejected(() => helpFrom(url, `127.0.9.${1 + Math.floor(250 * random())}`), 'RATE_LIMITED');
        await soon(() => expectStatus(helpFrom(url, '127.0.10.1'), 200));
      },
      (url) => expectStatus(helpFrom(url, '127.0.9.1'), 200),
    ),
  };
}
