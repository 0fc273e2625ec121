import { AsyncResource } from 'node:async_hooks';
import {
  type Alarm,
  currentRequest,
  type Options,
  OUTAGE_HEADER,
  type Priority,
  type Runtime,
  type SHED_SETTINGS,
  type ShedGuard,
  type ShedSettings,
  type ShedStatus,
  type ShedVerdict,
} from '@muruna/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { contextOf } from '../incoming-request.ts';
import { useDictionaryLayout } from '../layouts.ts';
import { onceClosed } from '../pipelining.ts';
import { REDUCED_CAPACITY, sendProblem, setRetryAfter } from '../problem.ts';
import { dropAbandoned, markRefused, refuseExpired } from '../refused-by.ts';
import { AdmissionQueue, PRIORITIES, type Waiter } from './admission-queue.ts';
import { InFlight, SWEEP_MS } from './in-flight.ts';
import { Turns } from './turns.ts';

export interface ShedOptions extends Options<typeof SHED_SETTINGS> {
  name: string;
  /** Default `normal`. Do not let callers choose their own. */
  priority?: Priority | ((req: Request) => Priority | undefined);
}

/**
 * Behind handlers that each hold the CPU for long, a wait of `maxWaitMs` is ordinary bad luck and no overload. So a
 * request may also wait for this many of them, up to five times `maxWaitMs`.
 */
const HANDLERS_WORTH_WAITING_FOR = 15;
const MAX_WAIT_STRETCH = 5;

interface Waiting extends Waiter {
  readonly req: Request;
  readonly res: Response;
  readonly next: NextFunction;
  readonly scope: AsyncResource;
}

/** Admits what the service can do in good time, and refuses the rest early. */
export class Shedder implements ShedGuard {
  readonly kind = 'shed';
  readonly name: string;
  settings: ShedSettings;
  readonly #runtime: Runtime;
  readonly #priority: ShedOptions['priority'];
  readonly #queue = new AdmissionQueue<Waiting>();
  readonly #inFlight: InFlight;
  readonly #turns: Turns;
  readonly #seen = Symbol('muruna.shed');
  /** A running average of how long a queued request then held the CPU. */
  #handlerMs = 0;
  #overdueAlarm: Alarm | undefined;
  #hasWarned = false;

  constructor({ name, priority }: ShedOptions, settings: ShedSettings, runtime: Runtime) {
    this.name = name;
    this.settings = settings;
    this.#runtime = runtime;
    this.#priority = priority;
    this.#inFlight = new InFlight(runtime.clock);
    this.#turns = new Turns(runtime.clock, (sliceEndsAt) => this.#work(sliceEndsAt));
  }

  readonly middleware: RequestHandler = (req, res, next) => {
    if (this.settings.mode === 'off') return next();
    // Where `middleware()` has run, it has done this.
    if (currentRequest() === undefined) useDictionaryLayout(req, res);
    // A request that meets this shed again, further in, must not wait for its own place.
    const seen = res.locals as Record<symbol, boolean>;
    if (seen[this.#seen]) return next();
    seen[this.#seen] = true;
    const now = this.#runtime.clock.now();
    const priority = this.#priorityOf(req);
    if (PRIORITIES.indexOf(priority) > PRIORITIES.indexOf(this.settings.minPriority)) {
      return this.#refuse(res, 'shed', priority, 0);
    }
    this.#inFlight.limit.arrived();
    if (this.#turns.isFree(req.socket, now) && this.#queue.size === 0 && this.#hasRoom(now)) {
      return this.#start(req, res, next, priority, now, now);
    }
    const displaced = this.#queue.add({
      priority,
      since: now,
      req,
      res,
      next,
      scope: new AsyncResource('muruna.shed'),
    });
    if (displaced !== undefined) this.#shed(displaced, now);
    this.#turns.noteInput();
  };

  configure(settings: ShedSettings): void {
    this.settings = settings;
    if (this.#queue.size > 0) this.#turns.schedule();
  }

  status(): ShedStatus {
    const lowest = Math.min(
      this.#inFlight.limit.valueAt(this.#runtime.clock.now()),
      this.settings.maxConcurrency ?? Infinity,
    );
    const concurrencyLimit = lowest === Infinity ? null : lowest;
    return { running: this.#inFlight.total, queued: this.#queue.size, concurrencyLimit };
  }

  close(): void {
    this.#turns.close();
  }

  #hasRoom(now: number): boolean {
    const { mode, maxConcurrency = Infinity } = this.settings;
    return mode === 'off' || (this.#inFlight.total < maxConcurrency && this.#inFlight.hasRoom(now));
  }

  /** Starts requests before it refuses any, so that the refusals are written while the handlers wait for I/O. */
  #work(sliceEndsAt: number): boolean {
    if (this.#queue.size === 0) return false;
    const { clock } = this.#runtime;
    let now = clock.now();
    const overdue = this.#queue.takeOverdue(this.#maxWaitMs(), now);
    while (this.#queue.size > 0 && now < sliceEndsAt && this.#hasRoom(now)) {
      const { req, res, next, priority, since, scope } = this.#queue.takeNext(now) as Waiting;
      const startedAt = now;
      scope.runInAsyncScope(() => this.#start(req, res, next, priority, since, startedAt));
      now = clock.now();
      this.#handlerMs += (now - startedAt - this.#handlerMs) / 8;
    }
    for (const waiting of overdue) this.#shed(waiting, now);
    this.#watchOverdue(now);
    return now >= sliceEndsAt;
  }

  #maxWaitMs(): number {
    const { maxWaitMs } = this.settings;
    return Math.min(MAX_WAIT_STRETCH * maxWaitMs, Math.max(maxWaitMs, HANDLERS_WORTH_WAITING_FOR * this.#handlerMs));
  }

  #watchOverdue(now: number): void {
    const { alarms } = this.#runtime;
    if (this.#overdueAlarm !== undefined) alarms.clear(this.#overdueAlarm);
    if (this.#queue.size === 0) return;
    // Room also appears with time alone, as requests turn out to be streams or long polls.
    const waitMs = Math.min(SWEEP_MS, this.#queue.nextDueAt(this.#maxWaitMs(), now) - now);
    this.#overdueAlarm = alarms.after(waitMs, () => this.#turns.schedule());
  }

  #start(req: Request, res: Response, next: NextFunction, priority: Priority, since: number, now: number): void {
    if (hasGone(req) || res.writableEnded || now >= (contextOf(res)?.deadlineAt ?? Infinity)) {
      this.#refuse(res, hasGone(req) ? 'abandoned' : 'expired', priority, now - since);
      return;
    }
    const admitted = this.#inFlight.enter(req, res, now);
    const leave = (): void => {
      this.#inFlight.leave(admitted, this.#runtime.clock.now());
      if (this.#queue.size > 0) this.#turns.schedule();
    };
    onceClosed(res, leave);
    this.#runtime.events.emit('shed', { name: this.name, verdict: 'admitted', priority, waitedMs: now - since });
    next();
  }

  #shed({ req, res, priority, since, scope }: Waiting, now: number): void {
    scope.runInAsyncScope(() => this.#refuse(res, hasGone(req) ? 'abandoned' : 'shed', priority, now - since));
  }

  #refuse(res: Response, verdict: Exclude<ShedVerdict, 'admitted'>, priority: Priority, waitedMs: number): void {
    this.#runtime.events.emit('shed', { name: this.name, verdict, priority, waitedMs });
    // Something further out, such as a timeout, may have answered while this request waited.
    if (res.headersSent) return;
    const refuser = { kind: this.kind, name: this.name } as const;
    if (verdict === 'abandoned') {
      dropAbandoned(res, refuser);
      return;
    }
    if (verdict === 'expired') {
      refuseExpired(res, refuser);
      return;
    }
    markRefused(res, refuser);
    res.setHeader(OUTAGE_HEADER, 'false');
    setRetryAfter(res, 1000);
    sendProblem(res, {
      status: 503,
      type: REDUCED_CAPACITY,
      code: 'OVERLOADED',
      detail: 'The service is overloaded for now.',
    });
  }

  #priorityOf(req: Request): Priority {
    const priority = (typeof this.#priority === 'function' ? this.#priority(req) : this.#priority) ?? 'normal';
    if (PRIORITIES.includes(priority)) return priority;
    if (!this.#hasWarned) {
      this.#hasWarned = true;
      const message = `shed "${this.name}": priority must return ${PRIORITIES.join(', ')} or nothing, at once. Using normal.`;
      this.#runtime.events.emit('warning', { message });
    }
    return 'normal';
  }
}

function hasGone({ socket }: Request): boolean {
  return socket.destroyed || socket.writableEnded;
}
