import type { AuditEntry, InstanceReport } from './api.ts';

/** The latest word on one setting. An undo or expiry stays on record, so that no instance can bring the override back. */
export interface OverrideRecord extends AuditEntry {
  /** Orders the records of one path, whatever the instances' clocks say. */
  readonly stamp: number;
  /** When every override that this record replaces has expired, so that it can be forgotten. */
  readonly keepUntil: number;
}

export const MAX_AUDIT_ENTRIES = 1000;

/** More instances than this still get every override, but are not listed. */
export const MAX_INSTANCES = 500;

export function supersedes(record: OverrideRecord, other: OverrideRecord | undefined): boolean {
  return other === undefined || record.stamp > other.stamp || (record.stamp === other.stamp && record.id > other.id);
}

/** Where a service's instances meet. Each method fails with `StoreUnavailableError`. */
export interface ControlStore {
  /** Stores and audits each record that supersedes its path's, audits each `clear`, and returns every path's record. */
  exchange(records: readonly OverrideRecord[], now: number): Promise<OverrideRecord[]>;
  /** Returns the IDs of the instances that had published in the last few seconds. */
  publish(report: InstanceReport): Promise<string[]>;
  withdraw(instanceId: string): Promise<void>;
  /** The reports published in the last few seconds. */
  reports(): Promise<InstanceReport[]>;
  /** Newest first. */
  audit(): Promise<AuditEntry[]>;
}
