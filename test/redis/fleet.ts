import { expect, onTestFinished } from 'vitest';
import { muruna } from '../control/support.ts';
import { startService } from '../support/processes.ts';
import { eventually } from '../support/redis.ts';

export const SERVICE = new URL('limited-service.mjs', import.meta.url);

export async function startFleet(count, redis, env = {}, file = SERVICE) {
  const REDIS = typeof redis === 'string' ? redis : JSON.stringify(redis);
  const fleet = await Promise.all(Array.from({ length: count }, () => startService(file, { REDIS, ...env })));
  onTestFinished(() => Promise.all(fleet.map((service) => service.stop())));
  return fleet;
}

let users = 0;

/** How many of 12 logins by a new user get in, spread over the fleet: 3 when the limit is shared. */
export async function loginsAdmitted(fleet, user = `user${users++}`) {
  let admitted = 0;
  for (let login = 0; login < 12; login++) {
    const response = await fetch(`${fleet[login % fleet.length].url}/login`, { headers: { 'x-user': user } });
    if (response.status === 200) admitted++;
    await response.text();
  }
  return admitted;
}

/** The reply's status, and its body: the ID of the process that charged, padded to `bytes`. */
export async function pay(service, key, bytes = 0) {
  const response = await fetch(`${service.url}/pay?bytes=${bytes}`, {
    method: 'POST',
    headers: { 'idempotency-key': key },
  });
  return { status: response.status, body: await response.text() };
}

/** Pays with each key at once, spread over the fleet. Each must be accepted, charged once, and replayed by another. */
export async function expectPaidOnce(fleet, keys, bytes = 0) {
  const payOnce = async (key, index) => {
    const first = await pay(fleet[index % fleet.length], key, bytes);
    expect(first.status).toBe(201);
    let again;
    // 409 until the reply has been stored.
    await eventually(async () => {
      again = await pay(fleet[(index + 1) % fleet.length], key, bytes);
      expect(again.status).not.toBe(409);
    });
    expect([again.status, again.body === first.body]).toEqual([201, true]);
  };
  await Promise.all(keys.map(payOnce));
  const charged = () => fleet.flatMap(({ output }) => [...output.matchAll(/^charged (.*)$/gm)].map(([, key]) => key));
  await eventually(() =>
    expect(
      charged()
        .filter((key) => keys.includes(key))
        .sort(),
    ).toEqual(keys.toSorted()),
  );
}

export const keysNamed = (name, count) => Array.from({ length: count }, (_, index) => `${name}-${index}`);

/** Twelve users log in six times each, all at once, so that one call to Redis holds many keys: 36 should get in. */
export async function crowdAdmitted(fleet) {
  const names = keysNamed(`crowd${users++}`, 12);
  const logins = Array.from({ length: 6 }, (_, round) =>
    [...names.slice(round), ...names.slice(0, round)].map(async (user) => {
      const response = await fetch(`${fleet[round % fleet.length].url}/login`, { headers: { 'x-user': user } });
      await response.text();
      return response.status;
    }),
  );
  return (await Promise.all(logins.flat())).filter((status) => status === 200).length;
}

export function untilConnected(fleet) {
  return Promise.all(fleet.map((service) => service.waitFor(/Redis is available/)));
}

/** Switches a feature through one instance, which needs MURUNA_TOKEN, and waits for another to follow. */
export async function expectOverrideShared(through, other, isEnabled) {
  await muruna(isEnabled ? ['undo', '--all'] : ['feature', 'off', 'suggestions'], { MURUNA_URL: through.url });
  await eventually(async () => expect(await (await fetch(`${other.url}/suggests`)).json()).toBe(isEnabled));
}
