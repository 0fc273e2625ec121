export { sectionOf } from '../kinds/kinds.ts';
export { THOUSANDS_OR_FRACTION } from './check.ts';
export { LiveSettings } from './live-settings.ts';
export { suggestion } from './nearest.ts';
export { type GuardName, guardPath, ownerOf } from './paths.ts';
export { optionsCheck } from './schema.ts';
