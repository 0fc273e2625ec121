import { counted } from '@muruna/control/verdict';
import type { TopClient, TopResult } from '@muruna/core';
import type { Command } from 'commander';
import { print, showDuration, table } from '../format.ts';
import { ask } from '../service.ts';

const REDIS_NOTES = {
  up: [],
  down: ['REDIS IS UNAVAILABLE, so only this instance is counted.'],
  none: ['There is no Redis, so only this instance is counted.'],
};

function ranking(heading: string, clients: readonly TopClient[], total: number): string[] {
  const rows = clients.map(({ client, label, requests, refused, quota }) => {
    const share = `${((100 * requests) / total).toFixed(1)}%`;
    return [client, label ?? '', requests, share, refused, quota === 0 ? 'blocked' : Number(quota.toFixed(2))];
  });
  return table([heading, 'LABEL', 'REQUESTS', 'SHARE', 'REFUSED', 'LIMIT'], rows);
}

function describe(top: TopResult): string[] {
  const { service, path, spanMs, instances, requests, refused, missing } = top;
  const where = counted(instances, 'instance');
  return [
    `${service}: ${path}, last ${showDuration(spanMs)}, ${where}. ${requests} requests, ${refused} refused.`,
    ...REDIS_NOTES[top.redis],
    ...(missing.length > 0 ? [`Not counted, since they did not answer: ${missing.join(', ')}.`] : []),
    top.summary,
    '',
    ...ranking('BUSIEST', top.busiest, requests),
    ...ranking('MOST REFUSED', top.mostRefused, requests),
    ...(requests > 0 ? [`To block one: muruna limit ${path} 0 --client CLIENT`] : []),
  ];
}

export function addTop(program: Command): void {
  program
    .command('top')
    .description("list a limit's busiest and most rejected callers")
    .argument('<limit>', 'a rate limit or concurrency limit')
    .action(async (limit, _options, command) => {
      const result = await ask<TopResult>(command, 'top', { limit });
      print(command, result, () => describe(result));
    });
}
