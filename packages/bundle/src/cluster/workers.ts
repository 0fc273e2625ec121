import cluster from 'node:cluster';
import { readdirSync } from 'node:fs';
import type { Server } from 'node:net';
import { join } from 'node:path';
import { FolderControlStore } from '@muruna/control';
import { type ControlStore, onceWarner, type Runtime, repeat, systemClock } from '@muruna/core';
import { mergeWorkers, type Scrape, untraced } from '@muruna/telemetry';
import { claimSlot, keepFresh, openFolder } from './folder.ts';
import { answerAt, askAt } from './sockets.ts';

/** Well inside Prometheus's default timeout of 10 s, and a health check's of 1 s. */
const WAIT_MS = { metrics: 4000, readiness: 750 };

const KEEP_FRESH_MS = 3_600_000;
const SOCKET = /^(\d+)\.sock$/;

const CANNOT_MEET =
  "This worker cannot reach the cluster's other workers, so a scrape holds one worker's figures only. Give the service a writable TMPDIR of its own, or scrape each worker on a port of its own.";
const NOT_SHARED =
  'Without Redis, each worker of a cluster has its own limits and idempotency keys: a client gets each quota once for each worker, and a repeated request can run again on another. Set the redis option.';
const OWN_PORTS =
  'The workers serve ops() on different ports. A scrape holds only the workers of its port, so scrape every one.';

interface Question {
  readonly about: keyof typeof WAIT_MS;
  /** The port on which the asking worker was itself asked. */
  readonly port: number | undefined;
}

/** The workers that run one service under `node:cluster` or PM2. They meet in a folder, since PM2's primary is not ours. */
export class Workers {
  /** Carries overrides and reports between them, for a service without Redis. */
  readonly controlStore: ControlStore;
  readonly #folder: string;
  /** A new worker reuses a dead one's number, so that Prometheus sees a restart, and the series stay bounded. */
  readonly #slot: number;
  readonly #scrapeOwn: () => Promise<Scrape>;
  readonly #warnOnce: (message: string) => void;
  readonly #server: Server;
  readonly #stopFreshening: () => void;
  readonly #opsPorts = new Set<number | undefined>();
  readonly #serving: Runtime['serving'];
  #isDraining = false;

  constructor(
    { events, clock, serving }: Runtime,
    service: string,
    scrapeOwn: () => Promise<Scrape>,
    warnOnce: (message: string) => void,
  ) {
    this.#folder = openFolder(service);
    this.#slot = claimSlot(this.#folder);
    this.#scrapeOwn = scrapeOwn;
    this.#warnOnce = warnOnce;
    this.#serving = serving;
    this.controlStore = new FolderControlStore(this.#folder, this.#slot, clock);
    this.#server = answerAt(join(this.#folder, `${this.#slot}.sock`), (question: Question) => this.#answer(question));
    this.#server.on('error', (error) => warnOnce(`${CANNOT_MEET} ${error.message}`));
    this.#stopFreshening = repeat(systemClock, KEEP_FRESH_MS, async () => keepFresh(this.#folder));
    events.on('shutdown', () => {
      this.#isDraining = true;
    });
  }

  async scrape(port: number | undefined): Promise<Scrape> {
    const asked = this.#askOthers<Scrape>({ about: 'metrics', port });
    const own: Scrape = await this.#scrapeOwn();
    const others = (await asked).flatMap(([slot, scrape]): [number, Scrape][] => (scrape ? [[slot, scrape]] : []));
    return mergeWorkers([[this.#slot, own], ...others]);
  }

  /** While one worker drains, as in a reload, the others still serve the port. */
  async isCoveredFor(port: number | undefined): Promise<boolean> {
    this.#opsPorts.add(port);
    if (!this.#isDraining) return false;
    return (await this.#askOthers<boolean>({ about: 'readiness', port })).some(([, isReady]) => isReady);
  }

  close(): void {
    this.#stopFreshening();
    this.#server.close();
  }

  async #answer({ about, port }: Question): Promise<Scrape | boolean | undefined> {
    // A worker that is scraped on a port of its own would be counted twice.
    if (this.#opsPorts.size > 0 && !this.#opsPorts.has(port)) return void this.#warnOnce(OWN_PORTS);
    if (about === 'metrics') return this.#scrapeOwn();
    return (
      !this.#isDraining && !this.#serving.isDrained && (cluster.worker as { state?: string }).state === 'listening'
    );
  }

  #askOthers<Answer>(question: Question): Promise<[slot: number, Answer | undefined][]> {
    this.#opsPorts.add(question.port);
    const ask = async (slot: number): Promise<[number, Answer | undefined]> => {
      const path = join(this.#folder, `${slot}.sock`);
      const answer = await untraced(() => askAt<Answer>(path, question, WAIT_MS[question.about])).catch(() => {
        if (question.about === 'metrics')
          this.#warnOnce(`Worker ${slot} did not answer, so a scrape lacks its figures.`);
        return undefined;
      });
      return [slot, answer];
    };
    return Promise.all(this.#otherSlots().map(ask));
  }

  #otherSlots(): number[] {
    try {
      const slots = readdirSync(this.#folder).flatMap((name) => SOCKET.exec(name)?.[1] ?? []);
      return slots.map(Number).filter((slot) => slot !== this.#slot);
    } catch (error) {
      this.#warnOnce(`${CANNOT_MEET} ${(error as Error).message}`);
      return [];
    }
  }
}

/** Undefined outside a cluster, and where its workers cannot meet. */
export function joinWorkers(
  runtime: Runtime,
  { service, redis }: { service: string; redis?: unknown },
  scrapeOwn: () => Promise<Scrape>,
): Workers | undefined {
  if (!cluster.isWorker) return undefined;
  const warnOnce = onceWarner(runtime.events);
  runtime.events.on('guard', ({ kind }) => {
    if (redis === undefined && ['limit', 'concurrencyLimit', 'idempotency'].includes(kind)) warnOnce(NOT_SHARED);
  });
  try {
    return new Workers(runtime, service, scrapeOwn, warnOnce);
  } catch (error) {
    return void warnOnce(`${CANNOT_MEET} ${(error as Error).message}`);
  }
}
