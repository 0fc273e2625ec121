import type { CountResult } from '@muruna/core';
import type { Command } from 'commander';
import { word } from '../control-lines.ts';
import { print, showDuration } from '../format.ts';
import { ask, currentUser, urlOptionOf } from '../service.ts';

function describe(result: CountResult, urlOption: string): string[] {
  const { service, limit, client, used, quota, remaining, resetMs, lockedOutMs, isEstimate, reach } = result;
  const count = used === null ? '(unknown)' : `${isEstimate ? 'about ' : ''}${Number(used.toFixed(2))}`;
  const unblock = result.blockedBy
    ? `To end ${result.blockedBy.path} = 0: muruna undo ${result.blockedBy.id}`
    : `To unblock it: muruna limit ${word(limit)} NUMBER --client ${word(client)}`;
  const blocked = quota === 0 ? [`  It is still blocked, and gets 429. ${unblock}${urlOption}`] : [];
  const isNone = used === 0 && lockedOutMs === 0;
  const none = `No count was found under that exact key. To see who has one: muruna top ${word(limit)}${urlOption}`;
  if (reach) {
    const cleared = isNone ? none : `this client's count ${count} -> 0.`;
    return [`${limit}: ${cleared}`, ...blocked, `${service}: ${reach.summary}`];
  }
  if (result.isSubnet) {
    const own = quota === 0 ? ', and is blocked' : quota === null ? '' : `, and a limit of ${quota}`;
    return [`${limit}: each client in ${client} has a count of its own${own}.`];
  }
  const left = remaining === null ? '' : `, ${remaining} left`;
  return [
    `${limit}: ${count} used${left}${used ? `, all free in ${showDuration(resetMs)}` : ''}.`,
    `  ${client} ${quota === 0 ? 'is blocked' : quota === null ? 'has not called lately, so its limit is unknown' : `has a limit of ${quota}`}.`,
    ...(lockedOutMs > 0 ? [`  It is locked out for ${showDuration(lockedOutMs)}.`] : []),
    ...(isNone && quota !== 0 ? [`  ${none}`] : []),
  ];
}

export function addCount(program: Command): void {
  program
    .command('count')
    .description("look up or clear one caller's count")
    .argument('<limit>', 'a limit')
    .argument('<client>', 'an address, a rate-limit key, or an ID from top')
    .option('--clear', 'give the caller its whole quota back')
    .option('--reason <text>', 'why, for the audit trail')
    .action(async (limit, client, { clear, reason }, command) => {
      const result = await ask<CountResult>(command, 'counts', { limit, client, clear, reason, who: currentUser() });
      print(command, result, () => describe(result, urlOptionOf(command)));
    });
}
