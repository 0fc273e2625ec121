export type { Descriptor, Show } from './descriptor.ts';
export { DESCRIPTORS, reportsIn } from './kinds.ts';
