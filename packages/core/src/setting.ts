// The means to declare a setting. The control package makes a schema from `values`, and the types below follow.

/** What a setting accepts: the name of a field in the control package, and its arguments. */
export type Values =
  | { readonly type: 'duration'; readonly min: number; readonly max: number | undefined }
  | { readonly type: 'count'; readonly min: number; readonly max: number }
  | { readonly type: 'durationOrOff' | 'amount' | 'share' | 'flag' }
  | { readonly type: 'oneOf'; readonly words: readonly [string, ...string[]] }
  | { readonly type: 'group' | 'wholeGroup' | 'object'; readonly settings: Declarations }
  | { readonly type: 'custom'; readonly expected: string; readonly test: (given: unknown) => boolean }
  | { readonly type: 'orCallback'; readonly expected: string; readonly fixed: Values }
  | { readonly type: 'byName'; readonly each: Values; readonly safeName?: (name: string) => string };

/** Settings by name. The comment above each is its description in editors, the JSON Schema and the reference. */
export type Declarations = Readonly<Record<string, Setting<never, unknown>>>;

/** What a user may write. */
export type Options<Declared> = {
  -readonly [Name in keyof Declared]?: Declared[Name] extends Setting<infer Given, unknown> ? Given | undefined : never;
};

/** The same, for declarations of which some are `required`. */
export type CodeOptions<Declared> = Options<Declared> & {
  -readonly [Name in keyof Declared as Declared[Name] extends { isRequired: true }
    ? Name
    : never]: Declared[Name] extends Setting<infer Given, unknown> ? Given : never;
};

/** What a guard receives: merged, and with every default filled in. */
export type Resolved<Declared> = {
  readonly [Name in keyof Declared]: Declared[Name] extends Setting<never, infer Value> ? Value : never;
};

export class Setting<Given, Value = Given | undefined> {
  readonly values: Values;
  /** `given` is what each source said, weakest first. `earlier` holds the settings declared before this one. */
  readonly resolve: (given: readonly Given[], earlier: object) => Value;

  constructor(values: Values, resolve: Setting<Given, Value>['resolve'] = (given) => given.at(-1) as Value) {
    this.values = values;
    this.resolve = resolve;
  }

  /** A function works the default out from the settings declared before this one. */
  default(value: Given | ((earlier: never) => Given)): Setting<Given, Given> {
    const fill = typeof value === 'function' ? (value as (earlier: object) => Given) : () => value;
    return new Setting(this.values, (given, earlier) => given.at(-1) ?? fill(earlier));
  }

  /** `change` may throw a `ConfigError`. */
  transform<Next>(change: (value: Value) => Next): Setting<Given, Next> {
    return new Setting(this.values, (given, earlier) => change(this.resolve(given, earlier)));
  }
}

/** Merges sources that have passed the schema, later winning, over the defaults. */
export function resolve<Declared extends Declarations>(declared: Declared, ...sources: object[]): Resolved<Declared> {
  const resolved: Record<string, unknown> = {};
  for (const [name, setting] of Object.entries(declared)) {
    const given = sources.map((source) => Reflect.get(source, name)).filter((value) => value !== undefined);
    resolved[name] = setting.resolve(given as never[], resolved);
  }
  return resolved as Resolved<Declared>;
}

/** A quick check, for a setting on one call, where a schema would cost more than the call. Undefined passes. */
export function accepts(values: Values, given: unknown): boolean {
  if (given === undefined) return true;
  switch (values.type) {
    case 'duration':
      return Number.isFinite(given) && (given as number) >= values.min && (given as number) <= (values.max ?? Infinity);
    case 'count':
      return Number.isInteger(given) && (given as number) >= values.min && (given as number) <= values.max;
    case 'flag':
      return typeof given === 'boolean';
    case 'oneOf':
      return values.words.includes(given as string);
    case 'group':
      if (typeof given !== 'object' || given === null) return typeof given === 'boolean';
      return Object.entries(given).every(([name, value]) => {
        const inner = values.settings[name]?.values;
        return inner !== undefined && accepts(inner, value);
      });
    default:
      throw new TypeError(`A setting of type ${values.type} cannot be given for one call.`);
  }
}

export const duration = (min = 1, max?: number): Setting<number> => new Setting({ type: 'duration', min, max });
export const durationOrOff = (): Setting<number | false> => new Setting({ type: 'durationOrOff' });
export const count = (min: number, max: number): Setting<number> => new Setting({ type: 'count', min, max });
export const amount = (): Setting<number> => new Setting({ type: 'amount' });
export const share = (): Setting<number> => new Setting({ type: 'share' });
export const flag = (): Setting<boolean> => new Setting({ type: 'flag' });
export const oneOf = <Word extends string>(...words: [Word, ...Word[]]): Setting<Word> =>
  new Setting({ type: 'oneOf', words });

/**
 * Settings that are switched on and off together. A group that is switched on again keeps what weaker sources said.
 * `select` can leave out what one source's settings replace in another's.
 */
export function group<Declared extends Declarations>(
  settings: Declared,
  byDefault: 'on' | 'off',
  select = (sources: Options<Declared>[]): Options<Declared>[] => sources,
): Setting<Options<Declared> | boolean, Resolved<Declared> | false> {
  return new Setting({ type: 'group', settings }, (given) => {
    const isOn = given.at(-1) ?? byDefault === 'on';
    return isOn ? resolve(settings, ...select(given.filter((source) => typeof source === 'object'))) : false;
  });
}

/** A group that is off by default, and that each source replaces whole. */
export function wholeGroup<Declared extends Declarations>(
  settings: Declared,
): Setting<Options<Declared> | false, Resolved<Declared> | false> {
  return new Setting({ type: 'wholeGroup', settings }, (given) => {
    const latest = given.at(-1);
    return latest ? resolve(settings, latest) : false;
  });
}

/**
 * One value for each of some names that users choose. For each name, the strongest source wins. Where a name may be a
 * secret, `safeName` gives what is kept and shown instead.
 */
export function byName<Given>(
  { values }: Setting<Given>,
  safeName?: (name: string) => string,
): Setting<Record<string, Given>, Readonly<Record<string, Given>>> {
  return new Setting({ type: 'byName', each: values, safeName }, (given) =>
    Object.fromEntries(given.flatMap(Object.entries).map(([name, value]) => [safeName?.(name) ?? name, value])),
  );
}

// Options that only code can give.

/** `expected` completes the sentence "NAME must be …". */
export function custom<Given>(expected: string, test: (given: unknown) => boolean): Setting<Given> {
  return new Setting({ type: 'custom', expected, test });
}

export const text = (expected: string, pattern = /^/): Setting<string> =>
  custom(expected, (given) => typeof given === 'string' && pattern.test(given));

/** An object that has these methods, whichever copy of its library made it. */
export const withMethods = <Given>(expected: string, ...methods: string[]): Setting<Given> =>
  custom(expected, (given) => methods.every((method) => typeof Object(given)[method] === 'function'));

export const object = <Declared extends Declarations>(settings: Declared): Setting<Options<Declared>> =>
  new Setting({ type: 'object', settings });

type AnyFunction = (...args: never[]) => unknown;

/** The function is typed as a method, so that it may take a narrower argument, such as a request that has a `user`. */
export type CallbackSetting<Call extends AnyFunction, Fixed = never> = Setting<
  Fixed | { method(...args: Parameters<Call>): ReturnType<Call> }['method']
>;

export const callback = <Call extends AnyFunction>(expected = 'a function'): CallbackSetting<Call> =>
  custom(expected, (given) => typeof given === 'function');

/** A fixed value, or a function that returns one. */
export function orCallback<Fixed, Call extends AnyFunction>(
  { values }: Setting<Fixed>,
  expected: string,
): CallbackSetting<Call, Fixed> {
  return new Setting({ type: 'orCallback', expected, fixed: values });
}

export const required = <Declared extends Setting<never, unknown>>(
  setting: Declared,
): Declared & { isRequired: true } => Object.assign(setting, { isRequired: true as const });

/** Of a service, or of one of its guards. */
export const name = (): Setting<string> =>
  text('a name of 1 to 100 printable ASCII characters, with no space at either end', /^(?! )[ -~]{1,100}(?<! )$/);

export const NAMED = {
  /** Labels its metrics and logs, and names it in the policy file and the command. */
  name: required(name()),
};

export type Named = CodeOptions<typeof NAMED>;
