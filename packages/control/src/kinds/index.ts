export type { Descriptor, Show } from './descriptor.ts';
export { DESCRIPTORS } from './kinds.ts';
