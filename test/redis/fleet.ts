import { onTestFinished } from 'vitest';
import { startService } from '../support/processes.ts';

export async function startFleet(count, redis, env = {}) {
  const file = new URL('limited-service.mjs', import.meta.url);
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

export function untilConnected(fleet) {
  return Promise.all(fleet.map((service) => service.waitFor(/Redis is available/)));
}
