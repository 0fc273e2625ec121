import { CallError } from '@muruna/core';

/** The call itself is wrong. The message names the cause but never the value, which may be a secret. */
export class InvalidRequestError extends CallError {
  constructor(client: string, cause: string, options?: ErrorOptions) {
    super('INVALID_REQUEST', client, `Invalid call to ${client}: ${cause}`, options);
  }
}
