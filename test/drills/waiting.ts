import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 400;

/** Gives the first truthy result, or undefined when time is up. The limit is generous, for a loaded machine. */
export async function eventually(look, maxMs = 90_000) {
  for (const endsAt = performance.now() + maxMs; performance.now() < endsAt; await sleep(POLL_MS)) {
    const result = await look();
    if (result) return result;
  }
  return undefined;
}

/** Sends traffic until `count` requests have been answered. `seconds` is how long they all took. */
export async function sample(traffic, perSecond, count, visit) {
  const startedAt = performance.now();
  const flow = traffic.start(perSecond, visit);
  await eventually(() => flow.answers.length >= count);
  return { answers: await flow.stop(), seconds: (performance.now() - startedAt) / 1000 };
}
