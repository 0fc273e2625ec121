import timers from 'node:timers';
import timerPromises from 'node:timers/promises';

// Fake timers in an application's tests drop what is pending when they are removed. A shared timer or a background task
// that was waiting on one would never run again, so these are taken from their modules, once.
export const { setTimeout, clearTimeout, setImmediate } = timers;
export const { setTimeout: sleep, setImmediate: nextTurn } = timerPromises;
