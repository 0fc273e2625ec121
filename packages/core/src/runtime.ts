import { CappedNames } from './capped-names.ts';
import { Events } from './events.ts';
import { Guards } from './guards.ts';
import { InFlight, type OpenRequest, type OpenWatchedCall } from './in-flight.ts';
import type { Instrumentation } from './records.ts';
import { Alarms } from './time/alarms.ts';
import { type Clock, systemClock } from './time/clock.ts';

const MAX_OPERATIONS = 500;

/** The overrides that decide which requests this instance serves. */
export interface Serving {
  /** By a name such as `GET /search`. `share` of its requests are refused until `expiresAt`. */
  routesOff: ReadonlyMap<string, { readonly share: number; readonly expiresAt: number }>;
  /** It is not ready, and ends each connection after its reply. */
  isDrained: boolean;
  /** `middleware()` was called, so this instance serves requests and not only jobs. */
  takesRequests: boolean;
}

/** What all the parts of one instance share. */
export interface Runtime {
  readonly clock: Clock;
  readonly alarms: Alarms;
  /** From 0 up to, but not including, 1. */
  readonly random: () => number;
  readonly events: Events;
  readonly guards: Guards;
  instrumentation: Instrumentation;
  readonly requests: InFlight<OpenRequest>;
  readonly watchedCalls: InFlight<OpenWatchedCall>;
  /** The names given to `nameOperation`. */
  readonly operations: CappedNames;
  /** Calls to clients and policies that have not ended, whether they are running or waiting. */
  openCalls: number;
  readonly serving: Serving;
}

export function createRuntime(clock: Clock = systemClock, random: () => number = Math.random): Runtime {
  const events = new Events();
  return {
    clock,
    alarms: new Alarms(clock),
    random,
    events,
    guards: new Guards((guard) => events.emit('guard', guard)),
    requests: new InFlight(),
    watchedCalls: new InFlight(),
    operations: new CappedNames(MAX_OPERATIONS, clock),
    openCalls: 0,
    serving: { routesOff: new Map(), isDrained: false, takesRequests: false },
    instrumentation: {
      requestLog: () => ({ idFor: () => undefined, start: () => undefined }),
      request: (_record, _req, next) => next(),
      forget: (_record, next) => next(),
      job: (_record, _context, start) => start(),
      attempt: (record, start) => start(record),
    },
  };
}
