import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres } from '../rig/postgres-server.ts';
import type { Stage } from './stage.ts';

const MAX_TRIES = 50;

async function startLedger(databaseUrl: string): Promise<{ url: string; child: ChildProcess }> {
  const env = { ...process.env, DATABASE_URL: databaseUrl };
  const child = fork(new URL('../shop/ledger.ts', import.meta.url), { env });
  const [port] = await Promise.race([once(child, 'message'), once(child, 'exit').then(() => [])]);
  if (port === undefined) throw new Error('The payment process stopped before it was ready.');
  return { url: `http://127.0.0.1:${port}/charges`, child };
}

function pay(url: string): Promise<Response> {
  const headers = { 'content-type': 'application/json', 'idempotency-key': 'order-1' };
  return fetch(url, { method: 'POST', headers, body: JSON.stringify({ customer: 'shopper-1', amount: 30 }) });
}

export async function killedPayment({ narrator }: Stage): Promise<void> {
  narrator.scene('A process is killed in the middle of a payment; its keys are in PostgreSQL');
  const postgres = await startPostgres();
  const doomed = await startLedger(postgres.url);
  const survivor = await startLedger(postgres.url);
  const countCharges = async (): Promise<number> => ((await (await fetch(survivor.url)).json()) as unknown[]).length;

  const first = pay(doomed.url).catch(() => undefined);
  await Promise.race([once(doomed.child, 'message'), first]);
  doomed.child.kill('SIGKILL');
  narrator.check('The process wrote the charge, and was killed before it replied.', (await first) === undefined);
  narrator.check('The charge was rolled back.', (await countCharges()) === 0);

  let retry = await pay(survivor.url);
  for (let tries = 1; retry.status === 409 && tries < MAX_TRIES; tries++)
    retry = await sleep(100).then(() => pay(survivor.url));
  narrator.check('The retry, with the same key, was served by another process.', retry.status === 201);
  const { headers } = await pay(survivor.url);
  narrator.check('A further retry got the stored reply.', headers.has('idempotent-replayed'));
  narrator.check('The table holds exactly one charge.', (await countCharges()) === 1);

  survivor.child.kill('SIGKILL');
  postgres.stop();
}
