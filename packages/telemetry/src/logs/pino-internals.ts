/** pino has no option for a child's mixin or hooks, and each copy of pino has its own symbols for them. */
function pinoKey(logger: object | null, name: string): symbol | undefined {
  if (logger === null) return undefined;
  const own = Object.getOwnPropertySymbols(logger).find((key) => key.description === `pino.${name}`);
  return own ?? pinoKey(Object.getPrototypeOf(logger), name);
}

export function pinoSetting<T>(logger: object, name: string): T | undefined {
  const key = pinoKey(logger, name);
  return key === undefined ? undefined : (logger as Record<symbol, T>)[key];
}

/** Changes a setting for this logger and its children, and not for its parent. */
export function changePinoSetting<T>(logger: object, name: string, change: (inherited: T) => T): void {
  const key = pinoKey(logger, name);
  const settings = logger as Record<symbol, T>;
  if (key !== undefined) settings[key] = change(settings[key] as T);
}
