import type { Request, Response } from 'express';
import { clientOf } from '../clients/client.ts';
import { addressKey, clientAddress } from '../clients/client-address.ts';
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
