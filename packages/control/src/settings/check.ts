import { ConfigError, handleOf } from '@muruna/core';
import { z } from 'zod';
import { suggestion } from './nearest.ts';

export interface Problem {
  readonly path: readonly string[];
  /** A sentence that starts with the setting's name. */
  readonly message: string;
}

/** Text given for these may hold a password or a token, so it is never quoted. */
const SECRET_SETTINGS = new Set([
  'baseUrl',
  'client',
  'perClient',
  'headers',
  'auth',
  'proxy',
  'tls',
  'redis',
  'pool',
  'store',
  'controlToken',
  'controlReadToken',
]);

/** In much of the world, 12.000 is twelve thousand. */
export const THOUSANDS_OR_FRACTION: RegExp = /^[1-9]\d{0,2}\.\d{3}$/;

export function findProblems(schema: z.ZodType, value: unknown): Problem[] {
  const issues = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  const problems = issues.flatMap((issue) => explain(issue, [], schema));
  return [...new Map(problems.map((problem) => [problem.message, problem])).values()];
}

/** `subject` says whose settings these are, such as `client "shipping"`. */
export function checkSettings(subject: string, schema: z.ZodType, value: unknown): void {
  const problems = findProblems(schema, value);
  if (problems.length > 0) throw new ConfigError(`${subject}: ${problems.map(({ message }) => message).join(' ')}`);
}

function explain(issue: z.core.$ZodIssue, parent: readonly string[], root: z.ZodType): Problem[] {
  const path = [...parent, ...issue.path.map(String)];
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: `${[...path, key.trim() === key && key !== '' ? key : JSON.stringify(key)].join('.')} is not a setting. ${suggestion(key, keysAt(root, path))}`,
    }));
  }
  if (issue.code === 'invalid_union' && isGroup(issue.input)) {
    const within = issue.errors.find((branch) =>
      branch.some((one) => one.path.length > 0 || one.code === 'unrecognized_keys'),
    );
    if (within !== undefined) return within.flatMap((one) => explain(one, path, root));
  }
  const found = shown(issue.input, path.length === 0 || path.some((key) => SECRET_SETTINGS.has(key)));
  const safePath = path.map((key, index) => (path[index - 1] === 'perClient' ? handleOf(key) : key));
  return [{ path, message: `${safePath.join('.') || 'the options'} must be ${issue.message}, but ${found}.` }];
}

export function isGroup(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function shown(value: unknown, isSecret: boolean): string {
  if (value === undefined) return 'is missing';
  if (value === null || value === '') return 'is empty';
  if (typeof value === 'number' || typeof value === 'boolean') return `is ${value}`;
  if (typeof value === 'string' && THOUSANDS_OR_FRACTION.test(value))
    return `is the text ${value}, which could mean ${value.replace('.', '')} or ${value}0. Write one of those`;
  if (typeof value === 'string')
    return isSecret ? 'is other text' : `is the text ${JSON.stringify(value.slice(0, 40))}`;
  if (Array.isArray(value)) return 'is a list';
  return typeof value === 'object' ? 'is another kind of object' : `is a ${typeof value}`;
}

/** What the value at `path` may be: one schema for each branch of a union. */
export function schemasAt(schema: z.core.$ZodType, path: readonly string[]): z.core.$ZodType[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return schemasAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => schemasAt(option, path));
  const [key, ...rest] = path;
  if (key === undefined) return [schema];
  if (schema instanceof z.ZodRecord) return schemasAt(schema.valueType, rest);
  return schema instanceof z.ZodObject && Object.hasOwn(schema.shape, key) ? schemasAt(schema.shape[key], rest) : [];
}

function keysAt(root: z.ZodType, path: readonly string[]): string[] {
  return schemasAt(root, path).flatMap((schema) => (schema instanceof z.ZodObject ? Object.keys(schema.shape) : []));
}
