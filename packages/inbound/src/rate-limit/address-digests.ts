import { keyDigest } from '@muruna/core';

// Spares a busy address its SHA-256, the largest cost of a decision. Names may be secrets, so none is kept this way.

const SLOTS = 1024;
const checksums = new Int32Array(SLOTS);
const addresses = new Array<string | undefined>(SLOTS).fill(undefined);
const digests = new Array<string>(SLOTS).fill('');

export function addressDigest(address: string): string {
  let checksum = 0;
  for (let index = 0; index < address.length; index++)
    checksum = (Math.imul(checksum, 31) + address.charCodeAt(index)) | 0;
  const slot = checksum & (SLOTS - 1);
  const isRepeat = checksums[slot] === checksum;
  if (isRepeat && addresses[slot] === address) return digests[slot] as string;
  const digest = keyDigest(`a${address}`);
  checksums[slot] = checksum;
  // Keeping addresses that come only once would cost more in garbage collection than it saves.
  if (isRepeat) {
    addresses[slot] = address;
    digests[slot] = digest;
  }
  return digest;
}
