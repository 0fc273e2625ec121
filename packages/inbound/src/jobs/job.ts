import { randomUUID } from 'node:crypto';
import { currentWrites, type RequestContext, type Runtime, runInRequest, Writes } from '@muruna/core';
import { acceptedId } from '../request/request-headers.ts';
import { StopSignal } from '../request/stop-signal.ts';

/** Work outside a request. To calls, logs and spans it is a request that never gets a reply. */
class Job implements RequestContext {
  readonly correlationId: string;
  readonly method = 'JOB';
  readonly client = '';
  readonly path = undefined;
  readonly route = undefined;
  readonly status = 0;
  readonly isAborted = false;
  readonly isStream = false;
  readonly durationMs = 0;
  readonly refusedBy = undefined;
  operation: string | undefined;
  operationLabel: string | undefined;
  isMarkedFailed = false;
  error: unknown;
  trace: unknown;
  logFields: RequestContext['logFields'];
  /** A request that runs a job has made its writes, and so must not be run again. */
  readonly writes = Writes.detachedFrom(currentWrites());
  readonly runtime: Runtime;
  #deadlineAt: number;
  #stop: StopSignal | undefined;

  constructor(runtime: Runtime, correlationId: string, deadlineMs: number) {
    this.runtime = runtime;
    this.correlationId = correlationId;
    this.#deadlineAt = runtime.clock.now() + deadlineMs;
  }

  get callDeadlineAt(): number {
    return this.writes.hasStarted ? Infinity : this.#deadlineAt;
  }

  get signal(): AbortSignal {
    if (this.#stop === undefined) {
      this.#stop = new StopSignal(this, this.runtime.alarms);
      this.#stop.watchDeadline();
    }
    return this.#stop.signal;
  }

  get abortReason(): Error | undefined {
    return this.#stop?.signal.reason;
  }

  timeLeftMs(): number {
    return Math.max(0, this.callDeadlineAt - this.runtime.clock.now());
  }

  forbidRetry(): void {
    // There is no reply to mark.
  }

  nameOperation(name: string): void {
    this.operation = name;
    this.operationLabel = this.runtime.operations.labelFor(name);
  }

  /** A job has no line of its own, so the first mark writes one. */
  markFailed(error: unknown): void {
    if (!this.isMarkedFailed) this.runtime.events.emit('warning', { message: 'job failed', error });
    this.isMarkedFailed = true;
    this.error ??= error;
  }

  /** Work that outlives the job has no deadline, like work that outlives a reply. */
  end(): void {
    this.#deadlineAt = Infinity;
    this.#stop?.stopWatching();
  }
}

function deadlineOf({ events }: Runtime, given: unknown): number {
  if (typeof given === 'number' && !Number.isNaN(given)) return given;
  if (given !== undefined && given !== null) {
    events.emit('warning', { message: 'run(): deadlineMs must be a number of milliseconds. The job has no deadline.' });
  }
  return Infinity;
}

/** `context` has been through a queue, so it may hold anything. What is unusable is left out, and the job still runs. */
export async function runJob<T>(runtime: Runtime, context: unknown, work: () => T): Promise<Awaited<T>> {
  const given: Record<string, unknown> = Object(context);
  const job = new Job(runtime, acceptedId(given.correlationId) ?? randomUUID(), deadlineOf(runtime, given.deadlineMs));
  // Awaited inside, because a query builder starts its work only then.
  const start = async (): Promise<Awaited<T>> => await work();
  try {
    return await runInRequest(job, () => runtime.instrumentation.job(job, given, start));
  } finally {
    job.end();
  }
}
