import { type Alarm, type Alarms, type RequestContext, runInRequest } from '@muruna/core';

/** The signal of a request or a job. It is costly, so it is made only when it is first read. */
export class StopSignal {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  readonly #request: RequestContext;
  readonly #alarms: Alarms;
  #alarm: Alarm | undefined;

  constructor(request: RequestContext, alarms: Alarms) {
    this.#request = request;
    this.#alarms = alarms;
  }

  /** Aborts when the deadline passes, if it still stops calls then. Call it again when the deadline is shortened. */
  watchDeadline(): void {
    this.stopWatching();
    const leftMs = this.#request.timeLeftMs();
    if (leftMs === 0) this.abort("the request's deadline passed", 'TimeoutError');
    else if (leftMs < Infinity) this.#alarm = this.#alarms.after(leftMs, () => this.watchDeadline());
  }

  stopWatching(): void {
    if (this.#alarm !== undefined) this.#alarms.clear(this.#alarm);
  }

  abort(message: string, name: string): void {
    runInRequest(this.#request, () => this.#controller.abort(new DOMException(message, name)));
  }
}
