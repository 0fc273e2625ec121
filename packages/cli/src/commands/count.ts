import type { CountResult } from '@muruna/core';
import type { Command } from 'commander';
import { print, showDuration } from '../format.ts';
import { ask, currentUser } from '../service.ts';

function describe({ service, limit, used, remaining, resetMs, reach }: CountResult): string[] {
  const count = used === null ? '(unknown)' : Number(used.toFixed(2));
  if (reach) return [`${limit}: this client's count ${count} -> 0.`, `${service}: ${reach.summary}`];
  const left = remaining === null ? '' : `, ${remaining} left`;
  return [`${limit}: ${count} used${left}${used ? `, all free in ${showDuration(resetMs)}` : ''}.`];
}

export function addCount(program: Command): void {
  program
    .command('count')
    .description("look up or clear one client's count")
    .argument('<limit>', 'a limit')
    .argument('<client>', "an address, or what the limit's keyGenerator returns")
    .option('--clear', 'give the client its whole quota back')
    .option('--reason <text>', 'why, for the audit trail')
    .action(async (limit, client, { clear, reason }, command) => {
      const result = await ask<CountResult>(command, 'counts', { limit, client, clear, reason, who: currentUser() });
      print(command, result, () => describe(result));
    });
}
