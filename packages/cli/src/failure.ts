export const EXIT = { refused: 1, usage: 2, unreachable: 3, denied: 4 } as const;

/** Ends the command with a message and no stack trace. */
export class Failure extends Error {
  readonly exitCode: number;
  /** Added to the output under `--json`. */
  readonly details: object;

  constructor(exitCode: number, message: string, details: object = {}) {
    super(message);
    this.exitCode = exitCode;
    this.details = details;
  }
}
