import type { Request, Response } from 'express';
import { addressKey, clientAddress } from '../rate-limit/client-address.ts';
import { clientOf } from '../rate-limit/counter.ts';
import { localsOf } from './locals.ts';

const CLIENT = Symbol('muruna.client');

type Locals = { [CLIENT]?: string };

/** Notes the digest of the key that a guard has given this request's client. */
export function nameClient(res: Response, digest: string): void {
  localsOf<Locals>(res)[CLIENT] = digest;
}

export function clientDigest(req: Request, res: Response): string {
  return localsOf<Locals>(res)[CLIENT] ?? addressDigest(req);
}

export function addressDigest(req: Request): string {
  return clientOf('address', addressKey(clientAddress(req))).digest;
}
