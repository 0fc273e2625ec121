import type { Request, Response } from 'express';
import { clientOf } from '../clients/client.ts';
import { addressKey, clientAddress } from '../clients/client-address.ts';
import { exchangeOf } from './exchange.ts';

/** Notes the digest of the key that a guard has given this request's client. */
export function nameClient(res: Response, digest: string): void {
  exchangeOf(res).client = digest;
}

export function addressDigest(req: Request): string {
  return clientOf('address', addressKey(clientAddress(req))).digest;
}
