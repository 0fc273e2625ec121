type Serializers = Record<string, ((value: never) => unknown) | undefined>;

/** pino has no option for a child's mixin and no way to read a logger's keys, and each copy has its own symbols. */
export function pinoKey(logger: object | null, name: 'mixin' | 'errorKey' | 'messageKey'): symbol | undefined {
  if (logger === null) return undefined;
  const own = Object.getOwnPropertySymbols(logger).find((key) => key.description === `pino.${name}`);
  return own ?? pinoKey(Object.getPrototypeOf(logger), name);
}

export function keyOf(logger: object, name: 'errorKey' | 'messageKey'): string {
  return Reflect.get(logger, pinoKey(logger, name) ?? '') ?? (name === 'errorKey' ? 'err' : 'msg');
}

/** pino documents this symbol. */
const SERIALIZERS = Symbol.for('pino.serializers');

export function serializersOf(logger: object): Serializers {
  return (logger as { [SERIALIZERS]?: Serializers })[SERIALIZERS] ?? {};
}
