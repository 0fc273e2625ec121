import { hash, timingSafeEqual } from 'node:crypto';
import { ConfigError } from '@muruna/core';
import type { ControlOptions } from '../options.ts';

export type Access = 'read' | 'write';

// The right token always gets in, however many wrong ones came before, so only its strength stops guessing.
const MIN_LENGTH = 20;
const MIN_DISTINCT_CHARACTERS = 8;

function digestOf(token: string): Buffer {
  return hash('sha256', token, 'buffer');
}

/** Trimmed, because a secret read from a file usually ends in a newline. */
function checkedDigest(setting: string, text: string | undefined): Buffer | undefined {
  const token = text?.trim();
  if (token === undefined || token === '') return undefined;
  const cure = 'Make one with: openssl rand -hex 32';
  if (!/^[!-~]+$/.test(token)) throw new ConfigError(`${setting} must be printable ASCII with no spaces. ${cure}`);
  if (
    token.length < MIN_LENGTH ||
    new Set(token).size < MIN_DISTINCT_CHARACTERS ||
    /^(.+)\1+$/.test(token.slice(0, 512))
  ) {
    throw new ConfigError(`${setting} is too weak: it needs ${MIN_LENGTH} or more random characters. ${cure}`);
  }
  return digestOf(token);
}

/** Keeps only digests, which also makes every comparison take the same time. */
export class Tokens {
  readonly #write: Buffer | undefined;
  readonly #read: Buffer | undefined;

  constructor({
    controlToken = process.env.MURUNA_TOKEN,
    controlReadToken = process.env.MURUNA_READ_TOKEN,
  }: Pick<ControlOptions, 'controlToken' | 'controlReadToken'>) {
    this.#write = checkedDigest('controlToken (MURUNA_TOKEN)', controlToken);
    this.#read = checkedDigest('controlReadToken (MURUNA_READ_TOKEN)', controlReadToken);
    if (this.#write !== undefined && this.#read?.equals(this.#write)) {
      throw new ConfigError('controlReadToken is the same as controlToken, so it could change things. Make another.');
    }
  }

  get exist(): boolean {
    return this.#write !== undefined || this.#read !== undefined;
  }

  accessFor(token: string): Access | undefined {
    const digest = digestOf(token);
    const [canWrite, canRead] = [this.#write, this.#read].map(
      (known) => known !== undefined && timingSafeEqual(known, digest),
    );
    return canWrite ? 'write' : canRead ? 'read' : undefined;
  }
}
