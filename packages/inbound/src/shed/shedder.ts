import { AsyncResource } from 'node:async_hooks';
import {
  currentRequest,
  type Named,
  type Options,
  OUTAGE_HEADER,
  type Priority,
  type Runtime,
  type SHED_SETTINGS,
  type ShedGuard,
  type ShedSettings,
  type ShedStatus,
  type ShedVerdict,
  setting,
} from '@muruna/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { clientOf } from '../clients/client.ts';
import { REDUCED_CAPACITY, sendProblem, setRetryAfter } from '../errors/problem.ts';
import { dropAbandoned, markRefused, refuseExpired } from '../errors/refused-by.ts';
import { exchangeOf } from '../request/exchange.ts';
import { contextOf } from '../request/incoming-request.ts';
import { useDictionaryLayout } from '../request/layouts.ts';
import { addressDigest } from '../request/request-client.ts';
import { isServerless } from '../request/serverless.ts';
import { AdmissionQueue, PRIORITIES, type Waiter } from './admission-queue.ts';
import { HealthChecks } from './health-checks.ts';
import { InFlight, SWEEP_MS } from './in-flight.ts';
import { KnownKeys } from './known-keys.ts';
import { Turns } from './turns.ts';

export const SHED_OPTIONS = {
  /** Default `normal`. Do not let callers choose their own. */
  priority: setting.orCallback<Priority, (req: Request) => Priority | undefined>(
    setting.oneOf('critical', 'normal', 'low'),
    '"critical", "normal" or "low"',
  ),
  /** Who counts as one caller when capacity is shared out. Default, and where it returns nothing: the address. */
  keyGenerator: setting.callback<(req: Request, res: Response) => string | number | undefined>(),
};

export interface ShedOptions extends Named, Options<typeof SHED_SETTINGS>, Options<typeof SHED_OPTIONS> {}

/** A handler that sees its caller disconnect may never end its response, so its slot is freed after this long. */
const MAX_ABANDONED_MS = 10_000;

const LOG_REJECTIONS_EVERY_MS = 60_000;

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
  readonly #keyGenerator: ShedOptions['keyGenerator'];
  readonly #keys = new KnownKeys();
  readonly #healthChecks = new HealthChecks();
  readonly #queue = new AdmissionQueue<Waiting>();
  readonly #inFlight: InFlight;
  readonly #turns: Turns;
  readonly #seen = Symbol('muruna.shed');
  #isAlarmSet = false;
  #loggedRejectionAt = -Infinity;
  readonly #warnings = new Set<string>();

  constructor({ name, priority, keyGenerator }: ShedOptions, settings: ShedSettings, runtime: Runtime) {
    this.name = name;
    this.settings = settings;
    this.#runtime = runtime;
    this.#priority = priority;
    this.#keyGenerator = keyGenerator;
    this.#inFlight = new InFlight(
      runtime.clock,
      () => this.#queue.reassign(({ req }) => this.#inFlight.limits.limitFor(req)),
      (change) => runtime.events.emit('shedState', { name, ...change }),
    );
    this.#turns = new Turns(runtime.clock, (sliceEndsAt) => this.#work(sliceEndsAt));
  }

  readonly middleware: RequestHandler = (req, res, next) => {
    if (this.settings.mode === 'off') return next();
    // Where `middleware()` has run, it has done this.
    if (currentRequest() === undefined) useDictionaryLayout(req, res);
    // A request that meets this shed twice must not wait for the slot that it already holds.
    const seen = exchangeOf(res, req).state;
    if (seen[this.#seen]) return next();
    seen[this.#seen] = true;
    const now = this.#runtime.clock.now();
    const priority = this.#priorityOf(req);
    if (this.#isBelowMinimum(priority)) {
      return this.#healthChecks.mayPass(req, now) ? next() : this.#refuse(res, 'shed', priority, 0);
    }
    const knownKey = this.#knownKeyOf(req, res, now);
    this.#inFlight.sweep(now);
    const limit = this.#inFlight.limits.limitFor(req);
    // A serverless adapter has no sockets to read, and its request's body can be parsed only in this turn of the event loop.
    const isLoopFree = isServerless(res) || this.#turns.isFree(req.socket, now);
    if (isLoopFree && !this.#queue.hasWaitersFor(limit) && !this.#isAtCeiling() && (limit?.hasRoom(now, 1) ?? true)) {
      return this.#start(req, res, next, priority, now, now);
    }
    if (this.#healthChecks.mayPass(req, now)) return next();
    const displaced = this.#queue.add({
      priority,
      limit,
      client: knownKey ?? addressDigest(req),
      since: now,
      req,
      res,
      next,
      scope: new AsyncResource('muruna.shed'),
    });
    if (displaced !== undefined) this.#shed(displaced, now);
    if (isLoopFree) this.#turns.schedule();
    else this.#turns.noteInput();
  };

  configure(settings: ShedSettings): void {
    this.settings = settings;
    if (this.#queue.size > 0) this.#turns.schedule();
  }

  status(): ShedStatus {
    this.#inFlight.sweep(this.#runtime.clock.now());
    const inForce = this.#inFlight.limits.all.filter(({ state }) => state === 'limiting');
    const adaptive = inForce.reduce((sum, { value }) => sum + value, 0) || Infinity;
    const lowest = Math.min(adaptive, this.settings.maxConcurrency ?? Infinity);
    const concurrencyLimit = lowest === Infinity ? null : lowest;
    return { running: this.#inFlight.total, queued: this.#queue.size, concurrencyLimit };
  }

  close(): void {
    this.#turns.close();
  }

  #isBelowMinimum(priority: Priority): boolean {
    return PRIORITIES.indexOf(priority) > PRIORITIES.indexOf(this.settings.minPriority);
  }

  #isAtCeiling(): boolean {
    const { mode, maxConcurrency = Infinity } = this.settings;
    return mode !== 'off' && this.#inFlight.total >= maxConcurrency;
  }

  /** Starts requests before it refuses any, so that the refusals are written while the handlers wait for I/O. */
  #work(sliceEndsAt: number): boolean {
    if (this.#queue.size === 0) return false;
    const { clock } = this.#runtime;
    let now = clock.now();
    this.#inFlight.sweep(now);
    for (; now < sliceEndsAt && !this.#isAtCeiling(); now = clock.now()) {
      const waiting = this.#queue.takeNext(now, this.settings.mode === 'off');
      if (waiting === undefined) break;
      const { req, res, next, priority, since, scope } = waiting;
      scope.runInAsyncScope(() => this.#start(req, res, next, priority, since, now));
    }
    const overdue = this.#isAlarmSet ? [] : this.#queue.takeOverdue(this.settings.maxWaitMs, this.#isAtCeiling(), now);
    for (const waiting of overdue) this.#shed(waiting, now);
    this.#comeBack();
    return now >= sliceEndsAt;
  }

  /** Checks the queue again soon: requests may be overdue by then, and streams or long polls may have freed slots. */
  #comeBack(): void {
    if (this.#isAlarmSet || this.#queue.size === 0) return;
    this.#isAlarmSet = true;
    this.#runtime.alarms.after(SWEEP_MS, () => {
      this.#isAlarmSet = false;
      this.#turns.schedule();
    });
  }

  #start(req: Request, res: Response, next: NextFunction, priority: Priority, since: number, now: number): void {
    const exchange = exchangeOf(res);
    if (exchange.hasCallerLeft || res.writableEnded || now >= (contextOf(res)?.deadlineAt ?? Infinity)) {
      this.#refuse(res, exchange.hasCallerLeft ? 'abandoned' : 'expired', priority, now - since);
      return;
    }
    const admitted = this.#inFlight.enter(req, res, now);
    const leave = (): void => {
      this.#inFlight.leave(admitted, this.#runtime.clock.now());
      if (this.#queue.size > 0) this.#turns.schedule();
    };
    // Compression, a session or a commit may still have work to do for a reply that the handler has ended.
    exchange.onceEnded(this.#runtime.clock, MAX_ABANDONED_MS, () => exchange.onceClosed(leave));
    this.#runtime.events.emit('shed', { name: this.name, verdict: 'admitted', priority, waitedMs: now - since });
    next();
  }

  #shed({ res, priority, since, scope }: Waiting, now: number): void {
    scope.runInAsyncScope(() =>
      this.#refuse(res, exchangeOf(res).hasCallerLeft ? 'abandoned' : 'shed', priority, now - since),
    );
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
    this.#logRejection(priority);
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

  /** A busy event loop, `maxConcurrency` and `minPriority` all reject with no change of state to log. */
  #logRejection(priority: Priority): void {
    const now = this.#runtime.clock.now();
    if (now - this.#loggedRejectionAt < LOG_REJECTIONS_EVERY_MS) return;
    this.#loggedRejectionAt = now;
    const reason = this.#isBelowMinimum(priority)
      ? 'their priority is below minPriority'
      : 'more arrive than the service can start in time';
    this.#runtime.events.emit('warning', { message: `shed ${this.name} is rejecting requests: ${reason}` });
  }

  #priorityOf(req: Request): Priority {
    const priority = (typeof this.#priority === 'function' ? this.#priority(req) : this.#priority) ?? 'normal';
    if (PRIORITIES.includes(priority)) return priority;
    this.#warnOnce(`priority must return ${PRIORITIES.join(', ')} or nothing, and cannot be async. Using normal.`);
    return 'normal';
  }

  /** The digest of the caller's key. Undefined if it has none, or a new one: it then shares its address's turn. */
  #knownKeyOf(req: Request, res: Response, now: number): string | undefined {
    const key: unknown = this.#keyGenerator?.(req, res);
    if (key === undefined || key === null || key === '') return undefined;
    if (typeof key !== 'string' && typeof key !== 'number') {
      this.#warnOnce('keyGenerator must return a string, a number or nothing, and cannot be async. Using the address.');
      return undefined;
    }
    const { digest } = clientOf('name', String(key));
    exchangeOf(res).client = digest;
    return this.#keys.isKnown(digest, now) ? digest : undefined;
  }

  #warnOnce(problem: string): void {
    if (this.#warnings.has(problem)) return;
    this.#warnings.add(problem);
    this.#runtime.events.emit('warning', { message: `shed "${this.name}": ${problem}` });
  }
}
