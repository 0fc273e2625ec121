// The console's page is bundled with this folder, so it takes only types from other folders.
export { NOTABLE_SHARE } from './course.ts';
export * from './duration.ts';
export * from './fleet.ts';
export * from './format.ts';
export { ADMITTED } from './load.ts';
export * from './problem.ts';
export * from './queues.ts';
export * from './quota.ts';
export * from './replica-states.ts';
export * from './routes.ts';
export * from './switches.ts';
export * from './unguarded.ts';
export * from './verdict.ts';
export { everyInstance, type InstanceState, isAnswering, showVitals, type Vitals } from './vitals.ts';
