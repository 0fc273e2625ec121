import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Breaker } from './breaker.ts';

/** The rules, written the slow way: it keeps every result, and recounts them each time. */
class Model {
  state = 'closed';
  mode = 'auto';
  results = [];
  /** Calls begun in the present state that have not come back as neutral. */
  calls = new Set();
  passed = 0;
  trippedAt = undefined;

  constructor(settings) {
    this.settings = settings;
  }

  enter(state) {
    Object.assign(this, { state, calls: new Set(), passed: 0 });
    if (state === 'closed') this.trippedAt = undefined;
  }

  look(now) {
    const hasWaited = this.settings && now >= this.trippedAt + this.settings.openMs;
    if (this.state === 'open' && this.mode === 'auto' && hasWaited) this.enter('half-open');
    return this.state;
  }

  begin(now) {
    if (this.look(now) === 'open') return undefined;
    if (this.state === 'half-open' && this.calls.size >= Math.max(this.settings.probes, this.passed + 1))
      return undefined;
    const call = {};
    this.calls.add(call);
    return call;
  }

  end(call, outcome, durationMs, now) {
    const { settings } = this;
    if (!settings || !this.calls.has(call)) return;
    if (outcome === 'neutral') return void this.calls.delete(call);
    const isFailure = outcome === 'failure' || durationMs > settings.slowCallMs;
    if (this.state === 'half-open') {
      if (isFailure) this.trip(now);
      else if (++this.passed >= settings.probes) this.enter('closed');
      return;
    }
    this.results.push({ isFailure, at: now, isInCallWindow: true, isInTimeWindow: true });
    this.forgetCalls();
    for (const result of this.results) result.isInTimeWindow &&= now - result.at < (settings.windowMs ?? 10_000);
    if (this.mode === 'auto' && this.shouldTrip()) this.trip(now);
  }

  /** What has left a window does not come back when the window grows. */
  forgetCalls() {
    for (const result of this.results.slice(0, -(this.settings.windowCalls ?? 100))) result.isInCallWindow = false;
  }

  shouldTrip() {
    const { consecutiveFailures, failures, failureRatio, minCalls, windowMs } = this.settings;
    const streak = this.results.length - 1 - this.results.findLastIndex(({ isFailure }) => !isFailure);
    if (consecutiveFailures) return streak >= consecutiveFailures;
    const window = this.results.filter((result) => (windowMs ? result.isInTimeWindow : result.isInCallWindow));
    const failed = window.filter(({ isFailure }) => isFailure).length;
    return failures ? failed >= failures : window.length >= minCalls && failed / window.length >= failureRatio;
  }

  trip(now) {
    this.enter('open');
    Object.assign(this, { trippedAt: now, results: [] });
  }

  configure(settings, mode) {
    const hasModeChanged = mode !== this.mode;
    Object.assign(this, { settings, mode });
    if (settings) this.forgetCalls();
    if (hasModeChanged && mode !== 'auto') this.enter(mode);
    else if (hasModeChanged) this.enter(settings && this.trippedAt !== undefined ? 'open' : 'closed');
    else if (mode === 'auto' && !settings && this.state !== 'closed') this.enter('closed');
  }
}

const upTo = (max) => fc.integer({ min: 1, max });
/** Coarser than a time window's slices, so the model can be exact. */
const ticks = (max) => upTo(max).map((count) => count * 200);
const record = (fields) => fc.record(fields, { noNullPrototype: true });
const ratio = { failureRatio: fc.constantFrom(0.25, 0.5, 1), minCalls: upTo(4) };
const rule = fc.oneof(
  record({ consecutiveFailures: upTo(4) }),
  record({ failures: upTo(3), windowCalls: fc.integer({ min: 3, max: 8 }) }),
  record({ failures: upTo(3), windowMs: ticks(8) }),
  record({ ...ratio, windowCalls: fc.integer({ min: 4, max: 8 }) }),
  record({ ...ratio, windowMs: ticks(8) }),
);
const common = record({ openMs: ticks(4), probes: upTo(3), slowCallMs: fc.constantFrom(undefined, 50) });
const settings = fc.tuple(rule, common).map((parts) => Object.assign({}, ...parts));
const result = { outcome: fc.constantFrom('success', 'failure', 'neutral'), durationMs: fc.constantFrom(1, 1, 50, 51) };
const step = fc.oneof(
  { weight: 8, arbitrary: record({ begin: fc.constant(true), ...result }) },
  { weight: 3, arbitrary: record({ begin: fc.constant(true) }) },
  { weight: 3, arbitrary: record({ end: fc.nat(), ...result }) },
  { weight: 4, arbitrary: record({ waitMs: ticks(3) }) },
  { weight: 1, arbitrary: record({ settings: fc.option(settings, { nil: false, freq: 3 }) }) },
  { weight: 1, arbitrary: record({ mode: fc.constantFrom('auto', 'auto', 'auto', 'open', 'closed') }) },
);

function makeBreaker(initial) {
  const clock = { time: 0, now: () => clock.time, epochMs: () => clock.time };
  const changes = [];
  return { clock, changes, breaker: new Breaker(initial, clock, (change) => changes.push(change)) };
}

test('under any rule, overlap of calls, forcing and reconfiguring, the breaker agrees with a simple model', () => {
  const seen = new Set();
  const agrees = (initial, steps) => {
    const { clock, changes, breaker } = makeBreaker(initial);
    const model = new Model(initial);
    const running = [];
    for (const step of steps) {
      clock.time += step.waitMs ?? 0;
      if ('settings' in step || step.mode) {
        model.configure(step.settings ?? model.settings, step.mode ?? model.mode);
        breaker.configure(model.settings, model.mode);
      }
      const begun = step.begin && { permit: breaker.acquire(), call: model.begin(clock.time) };
      if (begun) expect(begun.permit === undefined).toBe(begun.call === undefined);
      if (begun?.call) running.push(begun);
      if (step.outcome && running.length > 0) {
        const [{ permit, call }] = running.splice(step.begin ? -1 : step.end % running.length, 1);
        breaker.record(permit, step.outcome, step.durationMs, clock.time);
        model.end(call, step.outcome, step.durationMs, clock.time);
      }
      const { state, isForced } = breaker.status();
      expect([state, isForced]).toEqual([model.look(clock.time), model.mode !== 'auto']);
      expect(changes.at(-1)?.to ?? 'closed').toBe(state);
    }
    for (const [index, { from, reason }] of changes.entries()) {
      expect(from).toBe(changes[index - 1]?.to ?? 'closed');
      seen.add(reason);
    }
  };
  fc.assert(fc.property(settings, fc.array(step, { maxLength: 120, size: 'max' }), agrees), { numRuns: 400 });
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'a probe failed',
      'a probe was slow',
      'its probes succeeded',
      'switched off',
      'forced open',
    ]),
  );
});

test('a trip is forgotten when the breaker is switched off while forced open', () => {
  const rule = { consecutiveFailures: 1, openMs: 5000, probes: 1 };
  const { breaker } = makeBreaker(rule);
  breaker.record(breaker.acquire(), 'failure', 1, 0);
  breaker.configure(rule, 'open');
  breaker.configure(false, 'auto');
  breaker.configure(rule, 'open');
  breaker.configure(rule, 'auto');
  expect(breaker.status().state).toBe('closed');
});

test('a breaker that had tripped says why it stays open once it is no longer forced', () => {
  const rule = { consecutiveFailures: 1, openMs: 5000, probes: 1 };
  const { breaker } = makeBreaker(rule);
  breaker.record(breaker.acquire(), 'failure', 1, 0);
  breaker.configure(rule, 'open');
  breaker.configure(rule, 'auto');
  expect(breaker.status()).toMatchObject({ state: 'open', reason: 'no longer forced, but not yet proved healthy' });
});
