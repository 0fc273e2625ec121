export { checkSettings } from './check.ts';
export * as field from './fields.ts';
export { LiveSettings } from './live-settings.ts';
export { guardPath } from './paths.ts';
export { shapeOf } from './schema.ts';
