import { ConfigError } from './errors.ts';
import type { EventTypes } from './event-types.ts';

export type Listener<Name extends keyof EventTypes> = (event: EventTypes[Name]) => unknown;

/** Delivers events at once and in order. A listener that throws or rejects becomes a `warning`. */
export class Events {
  // Each list is replaced, never changed, so a listener may unsubscribe while it is being called.
  readonly #listeners: { [Name in keyof EventTypes]: readonly Listener<Name>[] } = {
    guard: [],
    request: [],
    attempt: [],
    call: [],
    retry: [],
    retryDenied: [],
    breaker: [],
    fault: [],
    limit: [],
    shed: [],
    idempotency: [],
    store: [],
    override: [],
    policyFile: [],
    security: [],
    shutdown: [],
    warning: [],
  };

  /** Returns a function that unsubscribes. */
  on<Name extends keyof EventTypes>(name: Name, listener: Listener<Name>): () => void {
    if (!Object.hasOwn(this.#listeners, name)) {
      const names = Object.keys(this.#listeners).join(', ');
      throw new ConfigError(`on(): there is no event called ${JSON.stringify(name)}. Use one of: ${names}.`);
    }
    if (typeof listener !== 'function') throw new ConfigError('on(): the listener must be a function.');
    const lists = this.#listeners as Record<Name, readonly Listener<Name>[]>;
    lists[name] = [...lists[name], listener];
    return () => {
      lists[name] = lists[name].filter((other) => other !== listener);
    };
  }

  emit<Name extends keyof EventTypes>(name: Name, event: EventTypes[Name]): void {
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

  #reportListener(name: keyof EventTypes, error: unknown): void {
    if (name !== 'warning') this.emit('warning', { message: `A listener for "${name}" threw.`, error });
  }
}
