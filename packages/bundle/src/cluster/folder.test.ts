import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { claimSlot } from './folder.ts';

test('a worker takes the slot of an earlier process that had its ID, but none that is in use', () => {
  const folder = mkdtempSync(join(tmpdir(), 'slots-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [slot, pid] of [process.ppid, process.pid].entries()) {
    writeFileSync(join(folder, `slot-${slot}`), '');
    writeFileSync(join(folder, `holder-${slot}-${pid}`), '1');
  }

  expect([claimSlot(folder), claimSlot(folder)]).toEqual([1, 2]);
});
