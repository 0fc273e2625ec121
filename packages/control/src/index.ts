export { Control, type ControlOptions } from './control.ts';
export { FolderControlStore } from './fleet/folder-store.ts';
