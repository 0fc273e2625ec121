import type { AuditEntry, Caveat, InstanceReport } from './api.ts';

/** The latest change to one setting. An undo or expiry stays on record, so that no instance can bring the override back. */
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

/** How long an instance that has stopped reporting stays listed. */
export const KEEP_ABSENT_MS = 600_000;

/** What every instance polls. */
export interface Signals {
  /** Grows with every change. Undefined when Redis has lost it. */
  readonly revision: number | undefined;
  /** Changes when somebody wants fresh reports. */
  readonly reportsWanted: string | undefined;
  /** When somebody last asked for the top clients. */
  readonly topWanted: number | undefined;
  readonly fleetSize: number | undefined;
}

export interface SharedRecords {
  readonly revision: number;
  /** Every path's record, and the latest clears. */
  readonly records: OverrideRecord[];
}

/** The little that is known of an instance without reading its report. */
export interface Member {
  readonly id: string;
  /** When it last reported, by Redis's clock. */
  readonly seenAt: number;
  /** The latest that it has applied. */
  readonly revision: number;
  /** The same for instances whose guards have the same names. */
  readonly guardsDigest: string;
  /** It shut down gracefully. */
  readonly hasStopped: boolean;
  /** The caveats of its latest overrides. */
  readonly caveats: readonly Caveat[];
  /** By Redis's clock. Missing from 0.2.0, whose `caveats` are incomplete. */
  readonly startedAt?: number;
}

/** The store that a service's instances share. Each method that returns a promise fails with `StoreUnavailableError`. */
export interface ControlStore {
  /** Redis's time. It needs no call, so it is known through an outage; before any contact it is this host's. */
  now(): number;
  /** One command, whose cost depends on neither the fleet nor the overrides. */
  signals(): Promise<Signals>;
  signal(name: 'reportsWanted' | 'topWanted' | 'fleetSize', value: string | number): Promise<void>;
  /** Adds the records to the audit trail. Stores each `clear`, and each record that is the latest for its path. */
  exchange(records: readonly OverrideRecord[], now: number): Promise<SharedRecords>;
  publish(member: Member, report: InstanceReport): Promise<void>;
  members(): Promise<Member[]>;
  forget(members: readonly Member[]): Promise<void>;
  /** By ID. Read in batches, so that neither Redis nor the event loop is held for long. */
  reports(members: readonly Member[]): Promise<Map<string, InstanceReport>>;
  /** Newest first. */
  audit(): Promise<AuditEntry[]>;
}
