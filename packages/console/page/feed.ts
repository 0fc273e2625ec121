import type { AuditEntry, ServiceStatus } from '@muruna/core';
import type { Api, ApiFailure } from './api.ts';

const POLL_MS = 2000;
const AUDIT_POLL_MS = 10_000;
const STALE_AFTER_MS = 6000;

/** The service's latest status, and how old it is. */
export class Feed {
  status: ServiceStatus;
  /** Undefined until it has loaded. */
  audit: readonly AuditEntry[] | undefined;
  /** Why the latest poll failed, if it did. */
  failure: ApiFailure | undefined;
  readonly #api: Api;
  readonly #onChange: () => void;
  #receivedAt = Date.now();
  #audited = { at: -Infinity, overrideIds: '' };
  #timer: number | undefined;
  /** Only the latest poll counts, so that a slow answer cannot replace a newer one. */
  #turn = 0;

  constructor(api: Api, status: ServiceStatus, onChange: () => void) {
    this.#api = api;
    this.status = status;
    this.#onChange = onChange;
  }

  get ageMs(): number {
    return Math.max(0, Date.now() - this.#receivedAt);
  }

  /** By the service's clock, which the browser's may not match. */
  get now(): number {
    return this.status.now + this.ageMs;
  }

  get isStale(): boolean {
    return this.failure !== undefined || this.ageMs > STALE_AFTER_MS;
  }

  /** Asks for everything now, and goes on polling. */
  refresh(): void {
    this.#audited.at = -Infinity;
    void this.#poll();
  }

  stop(): void {
    this.#turn++;
    clearTimeout(this.#timer);
  }

  async #poll(): Promise<void> {
    this.stop();
    const turn = this.#turn;
    try {
      const status = await this.#api.status();
      if (turn !== this.#turn) return;
      this.status = status;
      this.#receivedAt = Date.now();
      this.failure = undefined;
      void this.#loadAuditIfDue();
    } catch (error) {
      if (turn !== this.#turn) return;
      this.failure = error as ApiFailure;
    }
    this.#timer = setTimeout(() => this.#poll(), POLL_MS);
    this.#onChange();
  }

  async #loadAuditIfDue(): Promise<void> {
    const asked = { at: Date.now(), overrideIds: String(this.status.overrides.map(({ id }) => id)) };
    if (asked.overrideIds === this.#audited.overrideIds && asked.at - this.#audited.at < AUDIT_POLL_MS) return;
    this.#audited = asked;
    const result = await this.#api.ask('audit').catch(() => undefined);
    if (this.#audited !== asked) return;
    if (result === undefined) asked.at = -Infinity;
    else this.audit = result.entries;
    this.#onChange();
  }
}
