import type { AuditEntry, AuditResult } from '@muruna/core';
import type { Command } from 'commander';
import { parseNumber } from '../arguments.ts';
import { print, showTime, showValue, table } from '../format.ts';
import { ask } from '../service.ts';

function row({ at, action, id, path, previous, value, who, reason }: AuditEntry): string[] {
  const isEnd = action === 'undo' || action === 'expire';
  const change = isEnd ? `was ${showValue(value)}` : `${showValue(previous)} -> ${showValue(value)}`;
  return [showTime(at), action, id, path, change, who, reason];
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
