import { readable } from '@muruna/control/verdict';
import type { AuditResult } from '@muruna/core';
import type { Command } from 'commander';
import { parseNumber } from '../arguments.ts';
import { print, showDuration, showTime, showValue, table } from '../format.ts';
import { ask } from '../service.ts';

type Entry = AuditResult['entries'][number];

function changeOf({ action, path, previous, value, client, forMs }: Entry): string {
  if (action === 'undo' && value === null) return 'any earlier override';
  if (action === 'undo' || action === 'expire') return `was ${showValue(readable(path, value))}`;
  const change = `${showValue(readable(path, previous))} -> ${showValue(readable(path, value))}`;
  return client ? `${client}: ${change}` : `${change}${forMs ? ` for ${showDuration(forMs)}` : ''}`;
}

function row(entry: Entry): string[] {
  const { at, action, id, path, who, reason } = entry;
  return [showTime(at), action, id, path, changeOf(entry), who, reason];
}

export function addAudit(program: Command): void {
  program
    .command('audit')
    .description('list who changed what, when and why, newest first')
    .option('--last <count>', 'how many entries (default: 50, or all with --json)', parseNumber)
    .action(async ({ last }, command) => {
      const { redis, entries } = await ask<AuditResult>(command, 'audit');
      print(command, { redis, entries: entries.slice(0, last) }, () => [
        ...table(['WHEN', 'ACTION', 'ID', 'SETTING', 'CHANGE', 'WHO', 'REASON'], entries.slice(0, last ?? 50).map(row)),
        ...(entries.length === 0 ? ['Nothing has been changed.'] : []),
        ...(redis === 'down' ? ['Redis is unavailable, so this is only what this instance has seen.'] : []),
      ]);
    });
}
