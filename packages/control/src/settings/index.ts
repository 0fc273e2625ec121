export { sectionOf } from '../kinds/kinds.ts';
export { checkSettings } from './check.ts';
export * as field from './fields.ts';
export { LiveSettings } from './live-settings.ts';
export { type GuardName, guardPath, ownerOf } from './paths.ts';
export { shapeOf } from './schema.ts';
