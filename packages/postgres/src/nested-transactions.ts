import { ConfigError, systemClock, type Timer } from '@muruna/core';

/** A nested transaction that is idle this long may be awaiting a statement that is queued behind it, so those are let in. */
const SILENCE_MS = 500;

export type Step = 'begin' | 'commit' | 'rollback' | 'statement';

interface Level {
  readonly client: object;
  /** How many steps had arrived when its `begin` was answered. Those cannot have come from inside it. */
  begunAfter: number;
  /** It has fallen silent, so other clients no longer wait for it. */
  isShared: boolean;
  /** Another client has run something inside it. */
  isMixed: boolean;
}

interface Waiter {
  readonly client: object;
  readonly step: Step;
  readonly number: number;
  start(): void;
  reject(error: Error): void;
}

/**
 * The transactions that libraries begin inside ours, as savepoints. A rollback undoes everything since its savepoint, so
 * while one is open, other clients' statements and further transactions wait for it to end.
 */
export class NestedTransactions {
  readonly #levels: Level[] = [];
  readonly #waiting = new Set<Waiter>();
  #arrived = 0;
  #running = 0;
  #silence: Timer | undefined;
  #hasUndoneOthers = false;

  /** Calls `send` in the step's turn, with the SQL that replaces it, if any does. */
  run<T>(client: object, step: Step, send: (replacement?: string) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const start = (): void => {
        this.#running++;
        void this.#send(client, step, send)
          .then(resolve, reject)
          .then(() => {
            this.#running--;
            this.#admit();
          });
      };
      const waiter: Waiter = { client, step, number: ++this.#arrived, start, reject };
      if (this.#mayStart(waiter)) start();
      else this.#waiting.add(waiter);
      this.#watchSilence();
    });
  }

  /** Refuses the steps that are waiting. Gives the reason why the whole must not be committed, if there is one. */
  close(ended: () => Error): Error | undefined {
    const isUnfinished = this.#levels.length > 0 || this.#waiting.size > 0;
    this.#silence?.cancel();
    for (const waiter of this.#waiting) waiter.reject(ended());
    this.#waiting.clear();
    if (isUnfinished) return new Error('A nested transaction had not ended. Await it before returning or replying.');
    if (!this.#hasUndoneOthers) return undefined;
    return new Error(
      "A nested transaction's rollback also undid statements from outside it, so nothing was committed. Await the nested transaction before you send other statements.",
    );
  }

  #mayStart(waiter: Waiter): boolean {
    const top = this.#levels.at(-1);
    if (top === undefined || (top.client === waiter.client && waiter.step !== 'begin')) return true;
    return top.isShared && this.#mayBeInside(waiter, top);
  }

  #mayBeInside({ client, number }: Waiter, top: Level): boolean {
    return number > top.begunAfter && (client === top.client || !this.#levels.some((level) => level.client === client));
  }

  #admit(): void {
    for (const waiter of this.#waiting) if (this.#mayStart(waiter) && this.#waiting.delete(waiter)) waiter.start();
    this.#watchSilence();
  }

  #watchSilence(): void {
    const top = this.#levels.at(-1);
    if (this.#running > 0 || top === undefined || ![...this.#waiting].some((each) => this.#mayBeInside(each, top))) {
      this.#silence?.cancel();
      this.#silence = undefined;
      return;
    }
    this.#silence ??= systemClock.setTimer(() => {
      top.isShared = true;
      this.#admit();
    }, SILENCE_MS);
  }

  async #send<T>(client: object, step: Step, send: (replacement?: string) => Promise<T>): Promise<T> {
    const levels = this.#levels;
    if (step === 'begin') {
      const level: Level = { client, begunAfter: Infinity, isShared: false, isMixed: false };
      const result = await send(`savepoint muruna_${levels.push(level)}`).catch((error: unknown) => {
        levels.splice(levels.indexOf(level), 1);
        throw error;
      });
      level.begunAfter = this.#arrived;
      return result;
    }
    if (step === 'statement') {
      for (const level of levels) level.isMixed ||= level.client !== client;
      return send();
    }
    const top = levels.at(-1);
    if (top === undefined) throw new ConfigError('Muruna commits this transaction. To roll it back, throw an error.');
    // After a commit that fails, libraries send a rollback, so the savepoint stays open for it.
    const result = await send(`${step === 'commit' ? 'release' : 'rollback to'} savepoint muruna_${levels.length}`);
    // Code that ends a transaction through another client does not tell its clients apart.
    this.#hasUndoneOthers ||= step === 'rollback' && top.isMixed && top.client === client;
    if (levels.includes(top)) levels.splice(levels.indexOf(top), 1);
    return result;
  }
}
