import { type Declarations, resolve, type SettingsByKind, type TunableKind, type Values } from '@muruna/core';
import { z } from 'zod';
import { KINDS } from '../kinds/kinds.ts';
import { checkSettings } from './check.ts';
import * as field from './fields.ts';

/** Some of one guard's settings, from one source, already checked against the schema. */
export type Layer = Readonly<Record<string, unknown>>;

const MAX_NAME = 500;

function schemaOf(values: Values): z.ZodType {
  switch (values.type) {
    case 'duration':
      return field.duration(values.min, values.max);
    case 'durationOrOff':
      return z.union([z.literal(false), field.duration(0)], { error: 'false, or a number of milliseconds' });
    case 'count':
      return field.count(values.min, values.max);
    case 'oneOf':
      return field.oneOf(...values.words);
    case 'group':
    case 'wholeGroup': {
      const error = `false, or an object with ${Object.keys(values.settings).join(', ')}`;
      const onOrOff = values.type === 'group' ? z.boolean() : z.literal(false);
      return z.union([onOrOff, field.group(shapeOf(values.settings))], { error });
    }
    case 'object':
      return field.group(shapeOf(values.settings));
    case 'custom':
      return z.custom(values.test, { error: values.expected });
    case 'orCallback': {
      const fixed = schemaOf(values.fixed);
      return z.custom((given) => typeof given === 'function' || fixed.safeParse(given).success, {
        error: `${values.expected}, or a function that returns one`,
      });
    }
    case 'byName':
      return z.record(z.string().min(1).max(MAX_NAME), schemaOf(values.each), {
        error: `an object of names of 1 to ${MAX_NAME} characters, each with its value`,
      });
    case 'amount':
      return field.amount();
    case 'share':
      return field.share();
    case 'flag':
      return field.flag();
  }
}

/** The schema of each declared setting. */
export function shapeOf(declared: Declarations = {}): Record<string, z.ZodType> {
  return Object.fromEntries(Object.entries(declared).map(([name, { values }]) => [name, schemaOf(values)]));
}

/** Gives the check on what a function such as `client()` is given. Its errors use the `name` option, if there is one. */
export function optionsCheck(maker: string, ...parts: Declarations[]): (options: unknown) => void {
  const declared: Declarations = Object.assign({}, ...parts);
  const required = Object.entries(declared).filter(([, setting]) => 'isRequired' in setting);
  const schema = field.group(shapeOf(declared)).extend(shapeOf(Object.fromEntries(required)));
  return (options) => {
    const name = declared.name && (options as { name?: unknown } | undefined)?.name;
    const subject = typeof name === 'string' ? `${maker} ${JSON.stringify(name.slice(0, 100))}` : `${maker}()`;
    checkSettings(subject, schema, options);
  };
}

const overrideSchemas: Partial<Record<TunableKind, z.ZodType>> = {};

/** What an override may hold. */
export function overrideSchema(kind: TunableKind): z.ZodType {
  overrideSchemas[kind] ??= field.group(shapeOf({ ...KINDS[kind].settings, ...KINDS[kind].overrideOnly }));
  return overrideSchemas[kind];
}

/** Merges layers, later winning, over the defaults. Throws a `ConfigError` when they make no sense together. */
export function resolveSettings<Kind extends TunableKind>(kind: Kind, layers: readonly Layer[]): SettingsByKind[Kind] {
  const { settings, overrideOnly, check } = KINDS[kind];
  const resolved = resolve({ ...settings, ...overrideOnly }, ...layers);
  check?.((option) => layers.some((layer) => layer[option] !== undefined));
  return resolved as SettingsByKind[Kind];
}
