export type MaybeAsync<T> = T | PromiseLike<T>;

export function isAsync<T>(value: MaybeAsync<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === 'function';
}

/** Like `then`, but calls `use` at once when there is nothing to wait for. */
export function andThen<T, U>(value: MaybeAsync<T>, use: (value: T) => MaybeAsync<U>): MaybeAsync<U> {
  return isAsync(value) ? Promise.resolve(value).then(use) : use(value);
}
