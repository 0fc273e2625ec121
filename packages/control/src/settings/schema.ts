import type { TunableKind } from '@muruna/core';
import { z } from 'zod';
import { amount, count, duration, flag, group, oneOf, share, switchable } from './fields.ts';

const MAX_WINDOW_CALLS = 100_000;

const policy = {
  timeoutMs: duration().describe('The longest that one attempt may take. Default 2000.'),
  deadlineMs: duration().describe('The longest that a whole call may take, waits included. Default 5 × timeoutMs.'),
  retry: switchable({
    attempts: count(1, 100).describe('Attempts in all, the first included. Default 3.'),
    baseMs: duration(0).describe('The wait before the first retry, doubled for each later one. Default 100.'),
    maxMs: duration(0).describe('The longest wait between attempts. Default 2000, or baseMs if that is more.'),
    jitter: oneOf('full', 'equal', 'decorrelated', 'none').describe('How waits are spread. Default full.'),
    budget: flag().describe('Whether retries dry up when they keep failing. Default true.'),
  }).describe('Tries a failed call again. On by default for a client, off for a policy.'),
  breaker: switchable({
    consecutiveFailures: count(1, MAX_WINDOW_CALLS).describe('Opens after this many failures in a row.'),
    failures: count(1, MAX_WINDOW_CALLS).describe('Opens at this many failures in the window.'),
    failureRatio: share().describe('Opens when this share of the window has failed. Default 0.5.'),
    windowCalls: count(1, MAX_WINDOW_CALLS).describe('The window, as a number of calls. Default 100.'),
    windowMs: duration().describe('The window, as a time.'),
    minCalls: count(1, MAX_WINDOW_CALLS).describe('The fewest calls that failureRatio judges. Default 20.'),
    slowCallMs: duration().describe('A success slower than this counts as a failure.'),
    openMs: duration().describe('How long it stays open before probing. Default 5000.'),
    probes: count(1, 1000).describe('Trial calls that must all succeed to close it. Default 3.'),
  }).describe('Stops calling a dependency that is failing. On by default.'),
  breakerMode: oneOf('auto', 'open', 'closed').describe('Forces the breaker open or closed. Default auto.'),
  bulkhead: switchable({
    concurrency: count(1, 1_000_000).describe('Attempts that may run at once. Default 256.'),
    queue: count(0, 1_000_000).describe('Calls that may wait for a place. Default 1024.'),
  }).describe('Bounds the calls in flight. On by default.'),
  hedge: switchable({
    afterMs: duration().describe('When to send the second attempt. Default: 1.5 × the recent 95th percentile.'),
  }).describe('A second attempt for a slow safe call. Off by default.'),
  pace: switchable({
    limit: count(1, 1_000_000_000).describe('Attempts allowed in any span of windowMs.'),
    windowMs: duration().describe('The span of the quota.'),
  }).describe("Keeps under a dependency's quota. Off by default."),
};

const client = {
  ...policy,
  staleIfErrorMs: z
    .union([z.literal(false), duration(0)], { error: 'false, or a number of milliseconds' })
    .describe('The oldest copy of a GET that may be served when the upstream fails. Off by default.'),
  maxResponseBytes: count(1, 2 ** 31 - 1).describe('The largest reply, after decompression. Default 32 MiB.'),
  maxRedirects: count(0, 20).describe('Redirects followed in one attempt. Default 5.'),
};

const limit = {
  limit: amount().describe('Requests, or units of cost, allowed in windowMs.'),
  windowMs: duration().describe('The span of the limit. Default 60000.'),
  algorithm: oneOf('sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket').describe(
    'How requests are counted. Default sliding-window.',
  ),
  burst: count(1, 1_000_000_000_000).describe('The most that a token bucket holds. Default: limit.'),
  maxWaitMs: duration(0).describe('The longest that a leaky bucket delays a request. Default 5000.'),
  cost: amount().describe('What one request uses. Default 1.'),
  mode: oneOf('enforce', 'observe').describe(
    'observe counts what it would refuse, and refuses nothing. Default enforce.',
  ),
  onStoreFailure: oneOf('local', 'allow', 'refuse').describe('What to do while Redis is down. Default local.'),
  maxKeys: count(1, 10_000_000).describe("The most clients kept in one process's memory. Default 1000000."),
};

const shed = {
  mode: oneOf('enforce', 'off').describe('off lets every request through. Default enforce.'),
  maxConcurrency: count(1, 1_000_000).describe(
    'The most requests in the handlers at once, streams included. Default: only the adaptive limit.',
  ),
  maxWaitMs: duration().describe(
    'How long a request waits to be admitted; up to five times this behind slow CPU work. Default 100.',
  ),
  minPriority: oneOf('low', 'normal', 'critical').describe('Lower priorities are always refused. Default low.'),
};

const feature = { enabled: flag().describe('Whether the feature or job is on. Default true.') };

/** The settings that are data, and so can be given in code, in the policy file or live. */
export const SHAPES: Record<TunableKind, Record<string, z.ZodType>> = { client, policy, limit, shed, feature };

/** Only an override can inject a fault, so a fault always expires. */
const FAULT: z.ZodType = z.union(
  [
    z.literal(false),
    group({
      kind: oneOf('latency', 'error', 'reset'),
      ratio: share(),
      latencyMs: duration(1, 600_000),
      status: count(400, 599),
    }),
  ],
  { error: 'false, or an object with kind, ratio, latencyMs, status' },
);

/** Each kind's heading in the policy file, and the first word of a setting's path. */
export const SECTIONS = {
  client: 'clients',
  policy: 'policies',
  limit: 'limits',
  shed: 'sheds',
  feature: 'features',
} as const satisfies Record<TunableKind, string>;

export const KINDS = Object.keys(SECTIONS) as TunableKind[];

/** What an override may hold, for each kind of guard. */
export const OVERRIDE_SCHEMAS: Record<TunableKind, z.ZodType> = {
  client: group({ ...client, fault: FAULT }),
  policy: group({ ...policy, fault: FAULT }),
  limit: group(limit),
  shed: group(shed),
  feature: group(feature),
};
