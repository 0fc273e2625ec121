import { KEEP_ABSENT_MS, MAX_INSTANCES, type Member } from '@muruna/core';

/** An idle instance reports this often, so that its last report outlives it even if nobody was looking. */
export const REPORT_MS = 5000;

/** Without a report for this long, an instance is absent. */
const SILENT_MS = 8000;

/** Room for a whole fleet, and for the one that a deploy has replaced. */
const MAX_MEMBERS = 2 * MAX_INSTANCES;

export function isLive({ hasStopped, seenAt }: Member, now: number): boolean {
  return !hasStopped && now - seenAt <= SILENT_MS;
}

/** The other instances, as last read. It remembers those that Redis has lost, so that a restart of Redis hides none. */
export class Roster {
  /** Those that did not shut down gracefully first, then the latest. */
  members: readonly Member[] = [];

  /** Returns the stored members that need no longer be kept. */
  update(stored: readonly Member[], now: number): Member[] {
    this.members = [...new Map([...this.members, ...stored].map((member) => [member.id, member])).values()]
      .filter(({ seenAt }) => now - seenAt <= KEEP_ABSENT_MS)
      .sort((a, b) => Number(a.hasStopped) - Number(b.hasStopped) || b.seenAt - a.seenAt)
      .slice(0, MAX_MEMBERS);
    const kept = new Set(this.members);
    return stored.filter((member) => !kept.has(member) && !isLive(member, now));
  }
}
