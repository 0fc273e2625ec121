import { readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type AuditEntry,
  type Clock,
  type ControlStore,
  type InstanceReport,
  MAX_AUDIT_ENTRIES,
  type Member,
  type OverrideRecord,
  type SharedRecords,
  type Signals,
  supersedes,
} from '@muruna/core';

function latestByPath(records: readonly OverrideRecord[]): Map<string, OverrideRecord> {
  const latest = new Map<string, OverrideRecord>();
  for (const record of records) {
    if (record.action !== 'clear' && supersedes(record, latest.get(record.path))) latest.set(record.path, record);
  }
  return latest;
}

/**
 * The store that one cluster's workers share when there is no Redis. Each writes changes only to its own slot's log, and
 * reads every slot's, so there is no lock. The revision is the number of changes in all.
 */
export class FolderControlStore implements ControlStore {
  readonly #folder: string;
  readonly #slot: number;
  readonly #clock: Clock;
  #writes = 0;

  constructor(folder: string, slot: number, clock: Clock) {
    this.#folder = folder;
    this.#slot = slot;
    this.#clock = clock;
  }

  now(): number {
    return this.#clock.epochMs();
  }

  async signals(): Promise<Signals> {
    const signals = await this.#readAll<Partial<Signals>>('signal');
    return Object.assign({ revision: await this.#revision() }, ...signals);
  }

  signal(name: string, value: string | number): Promise<void> {
    return this.#write(`signal-${name}`, { [name]: value });
  }

  async exchange(records: readonly OverrideRecord[], now: number): Promise<SharedRecords> {
    if (records.length > 0) await this.#append(records, now);
    // Read first, so that it claims no change that the records lack.
    const revision = await this.#revision();
    const all = await this.#records();
    const kept = [...latestByPath(all).values()].filter(({ keepUntil }) => keepUntil > now);
    return { revision, records: [...all.filter(({ action }) => action === 'clear'), ...kept] };
  }

  async publish(member: Member, report: InstanceReport): Promise<void> {
    await this.#write(`report-${member.id}`, report);
    await this.#write(`member-${member.id}`, member);
  }

  members(): Promise<Member[]> {
    return this.#readAll('member');
  }

  async forget(members: readonly Member[]): Promise<void> {
    const names = members.flatMap(({ id }) => [`report-${id}`, `member-${id}`]);
    await Promise.all(names.map((name) => rm(join(this.#folder, name), { force: true })));
  }

  async reports(members: readonly Member[]): Promise<Map<string, InstanceReport>> {
    const reports = await this.#readEach<InstanceReport>(members.map(({ id }) => `report-${id}`));
    return new Map(reports.map((report) => [report.id, report]));
  }

  async audit(): Promise<AuditEntry[]> {
    return (await this.#records()).sort((a, b) => b.at - a.at).slice(0, MAX_AUDIT_ENTRIES);
  }

  async #append(records: readonly OverrideRecord[], now: number): Promise<void> {
    const latest = latestByPath(await this.#records());
    // Every worker reports an expiry, and one record of it is enough.
    const news = records.filter((record) => record.action !== 'expire' || supersedes(record, latest.get(record.path)));
    const [log = []] = await this.#readEach<OverrideRecord[]>([`log-${this.#slot}`]);
    const [revision = 0] = await this.#readEach<number>([`revision-${this.#slot}`]);
    log.push(...news);
    const inForce = new Set([...latestByPath(log).values()].filter(({ keepUntil }) => keepUntil > now));
    const kept = log.filter((record, index) => index >= log.length - MAX_AUDIT_ENTRIES || inForce.has(record));
    await this.#write(`log-${this.#slot}`, kept);
    await this.#write(`revision-${this.#slot}`, revision + news.length);
  }

  async #revision(): Promise<number> {
    return (await this.#readAll<number>('revision')).reduce((sum, changes) => sum + changes, 0);
  }

  async #records(): Promise<OverrideRecord[]> {
    return (await this.#readAll<OverrideRecord[]>('log')).flat();
  }

  async #readAll<T>(kind: string): Promise<T[]> {
    return this.#readEach((await readdir(this.#folder)).filter((name) => name.startsWith(`${kind}-`)));
  }

  /** Leaves out a file that does not exist. */
  async #readEach<T>(names: readonly string[]): Promise<T[]> {
    const read = (name: string): Promise<T[]> =>
      readFile(join(this.#folder, name), 'utf8').then(
        (text) => [JSON.parse(text)],
        (error) => (error.code === 'ENOENT' ? [] : Promise.reject(error)),
      );
    return (await Promise.all(names.map(read))).flat();
  }

  /** A reader finds the old file or the new, never a part. */
  async #write(name: string, value: unknown): Promise<void> {
    const draft = join(this.#folder, `draft-${this.#slot}-${this.#writes++}`);
    await writeFile(draft, JSON.stringify(value));
    await rename(draft, join(this.#folder, name));
  }
}
