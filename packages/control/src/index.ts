export { Control } from './control.ts';
export { FolderControlStore } from './fleet/folder-store.ts';
export { CONTROL_OPTIONS, type ControlOptions } from './options.ts';
