import type { Runtime } from '../runtime.ts';
import { type Alarm, NOT_SET } from '../time/alarms.ts';

interface Waiter {
  readonly runtime: Runtime;
  readonly deadlineAt: number;
  readonly cancellation: unknown;
}

/** A call's wait between attempts. It ends when resumed or at `resumeAt`, unless the call is stopped first. */
export class Pause implements Alarm {
  dueAt = 0;
  alarmIndex = NOT_SET;
  /** True when the call may go on. */
  readonly ended: Promise<boolean>;
  readonly #call: Waiter;
  readonly #resumeAt: number;
  #resolve: ((mayGoOn: boolean) => void) | undefined;

  constructor(call: Waiter, resumeAt: number) {
    this.#call = call;
    this.#resumeAt = resumeAt;
    this.ended = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    if (call.cancellation) this.interrupt();
    else this.onDue();
  }

  /** False when the pause had already ended. */
  resume(): boolean {
    return this.#end(true);
  }

  interrupt(): void {
    this.#end(false);
  }

  onDue(): void {
    const { deadlineAt, runtime } = this.#call;
    const now = runtime.clock.now();
    if (now >= deadlineAt) this.interrupt();
    else if (now >= this.#resumeAt) this.resume();
    else runtime.alarms.set(this, Math.min(this.#resumeAt, deadlineAt));
  }

  #end(mayGoOn: boolean): boolean {
    const resolve = this.#resolve;
    if (resolve === undefined) return false;
    this.#resolve = undefined;
    this.#call.runtime.alarms.clear(this);
    resolve(mayGoOn);
    return true;
  }
}
