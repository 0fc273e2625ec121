import { ConfigError } from './errors.ts';
import type { InternalEvents } from './event-types.ts';

type Listener<Name extends keyof InternalEvents> = (event: InternalEvents[Name]) => unknown;

/** Delivers events at once and in order. A listener that throws or rejects becomes a `warning`. */
export class Events {
  // Each list is replaced, never changed, so a listener may unsubscribe while it is being called.
  readonly #listeners: { [Name in keyof InternalEvents]: readonly Listener<Name>[] } = {
    guard: [],
    request: [],
    attempt: [],
    call: [],
    watchedCall: [],
    retry: [],
    retryDenied: [],
    breaker: [],
    endpointBreaker: [],
    replicaBreaker: [],
    fault: [],
    limit: [],
    concurrencyLimit: [],
    shed: [],
    shedState: [],
    idempotency: [],
    store: [],
    override: [],
    policyFile: [],
    security: [],
    shutdown: [],
    warning: [],
  };

  /** Returns a function that unsubscribes. */
  on<Name extends keyof InternalEvents>(name: Name, listener: Listener<Name>): () => void {
    if (!Object.hasOwn(this.#listeners, name)) {
      const names = Object.keys(this.#listeners).join(', ');
      throw new ConfigError(`on(): there is no event called ${JSON.stringify(name)}. Use one of: ${names}.`);
    }
    const lists = this.#listeners as Record<Name, readonly Listener<Name>[]>;
    lists[name] = [...lists[name], listener];
    return () => {
      lists[name] = lists[name].filter((other) => other !== listener);
    };
  }

  emit<Name extends keyof InternalEvents>(name: Name, event: InternalEvents[Name]): void {
    const listeners: readonly Listener<Name>[] = this.#listeners[name];
    for (const listener of listeners) {
      try {
        const result = listener(event);
        if (result instanceof Promise) result.catch((error: unknown) => this.#reportListener(name, error));
      } catch (error) {
        this.#reportListener(name, error);
      }
    }
  }

  #reportListener(name: keyof InternalEvents, error: unknown): void {
    if (name !== 'warning') this.emit('warning', { message: `A listener for "${name}" threw.`, error });
  }
}

/** Gives a function that emits each warning once. Its messages must be few, since it remembers them all. */
export function onceWarner(events: Events): (message: string) => void {
  const said = new Set<string>();
  return (message) => {
    if (!said.has(message)) events.emit('warning', { message });
    said.add(message);
  };
}
