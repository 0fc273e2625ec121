import type { Request } from 'express';
import { clientOf } from '../clients/client.ts';
import { addressKey, clientAddress } from '../clients/client-address.ts';

export function addressDigest(req: Request): string {
  return clientOf('address', addressKey(clientAddress(req))).digest;
}
