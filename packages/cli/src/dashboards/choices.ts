import { InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { parseDuration } from '../arguments.ts';
import type { Choices } from './blanks.ts';
import { latencyBounds } from './shipped.ts';

const TARGET = z.number().min(0.5).max(0.999_999);
const BOUND = z.number().refine((seconds) => latencyBounds().includes(seconds));
/** It is written into JSON, YAML and Prometheus's and Grafana's templates, and none of these characters is special there. */
const RUNBOOK_URL = z
  .string()
  .max(2000)
  .regex(/^(?:https?:\/\/[\w.:[\]-]+|\/[\w.~%+@-]+)(?:\/[\w.~%+@:=-]+)*$/);
/** Kubernetes's rules for a label. */
const LABEL_PART = '[A-Za-z\\d](?:[\\w.-]{0,61}[A-Za-z\\d])?';
const LABELS = z.record(
  z.string().regex(new RegExp(`^(?:[a-z\\d](?:[a-z\\d.-]{0,251}[a-z\\d])?/)?${LABEL_PART}$`)),
  z.string().regex(new RegExp(`^(?:${LABEL_PART})?$`)),
);

export const CHOICES: z.ZodType<Choices> = z.object({
  availability: TARGET,
  latencySeconds: BOUND,
  latencyTarget: TARGET,
  runbookUrl: RUNBOOK_URL,
  kubernetes: z.boolean().default(false),
  labels: LABELS.default({}),
});

function checked<Value>(schema: z.ZodType<Value>, value: unknown, cure: string): Value {
  const result = schema.safeParse(value);
  if (!result.success) throw new InvalidArgumentError(cure);
  return result.data;
}

/** Takes `99.9%` or `0.999`. */
export function parseTarget(text: string): number {
  const share = Number(text.replace(/%$/, 'e-2'));
  return checked(TARGET, share, 'Give a share from 50% to 99.9999%, such as 99.9% or 0.999.');
}

export function parseLatency(text: string): number {
  const bounds = latencyBounds().map((seconds) => (seconds < 1 ? `${1000 * seconds}ms` : `${seconds}s`));
  return checked(BOUND, parseDuration(text) / 1000, `Latency is counted only at these bounds: ${bounds.join(', ')}.`);
}

/** Takes `a=b,c=d`, or an empty text for none. */
export function collectLabels(text: string, earlier: Choices['labels'] = {}): Choices['labels'] {
  const pairs = text.split(',').flatMap((pair) => (pair.trim() ? [pair.trim().split(/=(.*)/s)] : []));
  const cure =
    'Write NAME=VALUE, such as release=monitoring. Each has up to 63 letters and digits, with - _ or . inside.';
  return { ...earlier, ...checked(LABELS, Object.fromEntries(pairs), cure) };
}

export function parseRunbookUrl(text: string): string {
  const url = (URL.parse(text)?.href ?? text).replace(/\/$/, '');
  const cure =
    'Give the http(s) address of a folder, with no user, query or fragment. Percent-encode other punctuation.';
  return checked(RUNBOOK_URL, url, cure);
}
