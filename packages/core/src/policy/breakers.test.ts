import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Breakers } from './breakers.ts';

const DEFAULTS = { failureRatio: 0.5, windowCalls: 100, minCalls: 20, openMs: 5000, probes: 3 };

function setUp(settings = DEFAULTS) {
  const clock = { at: 0, now: () => clock.at, epochMs: () => clock.at };
  const changes = [];
  const breakers = new Breakers(settings, clock, {
    dependencyChanged: (change) => changes.push(change),
    narrowChanged() {},
  });
  /** Makes one attempt at `/endpoint/id`, 10 ms after the last. Says whether it was sent. */
  function attempt(endpoint, id, outcome, isGeneral = false) {
    clock.at += 10;
    const permits = breakers.acquire(targetOf(endpoint, id));
    if (typeof permits !== 'number') breakers.record(permits, outcome, isGeneral, 1, clock.at);
    return typeof permits !== 'number';
  }
  return { clock, changes, breakers, attempt };
}

const targetOf = (endpoint, id) => ({
  endpoint: `/${endpoint}`,
  item: id === undefined ? id : `/${endpoint}/${id}`,
  isNamed: false,
});

/** Traffic in which `share` of the calls go to what is broken. */
const traffic = (share) =>
  fc.array(fc.record({ isBad: fc.nat(99).map((n) => n < 100 * share), endpoint: fc.nat(3), id: fc.nat(10_000) }), {
    minLength: 1500,
    maxLength: 1500,
  });

const UNBIASED = { numRuns: 12, unbiased: true, endOnFailure: true };

describe.each([
  ['one endpoint', ({ id }) => ['bad', id]],
  ['one endpoint with one URL', () => ['bad', undefined]],
  ['one item', () => [0, 'bad']],
  ['one item, on two endpoints', ({ endpoint }) => [endpoint % 2, 'bad']],
  ['two endpoints', ({ endpoint, id }) => [`bad${endpoint % 2}`, id]],
])('while %s fails', (_, placeOf) => {
  test.each([0.1, 0.5, 0.75])('with %f of the traffic, it is cut off and all else passes', (share) => {
    const holds = (calls, warmCalls) => {
      const { attempt, changes } = setUp();
      for (let index = 0; index < warmCalls; index++) attempt(index % 4, index, 'success');
      let badSent = 0;
      for (const [index, call] of calls.entries()) {
        // An unbroken run of failures cannot be told from an outage.
        if (call.isBad && index % 10 > 0) badSent += attempt(...placeOf(call), 'failure');
        else expect(attempt(call.endpoint, call.id, 'success')).toBe(true);
      }
      expect(badSent).toBeLessThanOrEqual(46);
      expect(changes).toEqual([]);
    };
    fc.assert(fc.property(traffic(share), fc.constantFrom(0, 200), holds), UNBIASED);
  });
});

test('a dependency that is wholly down gets at most 40 attempts, and shows as open', () => {
  const holds = (endpoints, ids, warmCalls, isGeneral, picks) => {
    const { attempt, breakers } = setUp();
    const call = (pick, outcome) =>
      attempt(pick % endpoints, ids && (pick >> 10) % ids, outcome, isGeneral && outcome === 'failure');
    for (const pick of picks.slice(0, warmCalls)) call(pick, 'success');
    expect(picks.filter((pick) => call(pick, 'failure')).length).toBeLessThanOrEqual(40);
    expect(breakers.status().state).toBe('open');
  };
  const counts = [1, 2, 3, 10, 1000];
  const picks = fc.array(fc.nat(), { minLength: 300, maxLength: 300 });
  const property = fc.property(
    fc.constantFrom(...counts),
    fc.constantFrom(undefined, ...counts),
    fc.constantFrom(0, 300),
    fc.boolean(),
    picks,
    holds,
  );
  fc.assert(property, { ...UNBIASED, numRuns: 300 });
});

test('failures on most calls to every endpoint open the whole dependency', () => {
  const { attempt, breakers } = setUp();
  for (let index = 0; index < 25; index++) attempt(index % 4, index, index % 3 === 0 ? 'success' : 'failure');
  expect([breakers.status().state, breakers.tripped()]).toEqual(['open', []]);
});

test.each([
  ['a short run of bad luck on a URL that has been working opens nothing', 100, 'closed'],
  ['the same failures open it when they are all that is known', 0, 'open'],
])('%s', (_, warmCalls, state) => {
  const { attempt, breakers } = setUp();
  for (let index = 0; index < warmCalls; index++) attempt('rates', 'eur', 'success');
  for (let index = 0; index < 22; index++) attempt('rates', 'eur', index % 5 < 3 ? 'failure' : 'success');
  expect(breakers.status().state).toBe(state);
});

test('after an outage, a busy endpoint that is still broken does not keep the others cut off', () => {
  const { attempt, breakers } = setUp();
  for (let index = 0; index < 20; index++) attempt('good', index, 'failure', true);
  const passed = [];
  for (let index = 0; index < 2000; index++) {
    if (index % 50 === 25) passed.push(attempt('good', index, 'success'));
    else attempt('bad', index, 'failure');
  }
  expect(passed.slice(22)).not.toContain(false);
  expect(breakers.tripped().map(({ name }) => name.endpoint)).toEqual(['/bad']);
});

test("an outage's failures do not open an endpoint after the recovery", () => {
  const { attempt, clock } = setUp();
  for (let index = 0; index < 20; index++) attempt(index % 2, undefined, 'failure');
  clock.at += 5000;
  for (let index = 0; index < 100; index++) expect(attempt(index % 2, undefined, 'success')).toBe(true);
});

test('the only URL in use stands for its dependency, until another call succeeds', () => {
  const { attempt, changes, breakers } = setUp();
  for (let index = 0; index < 20; index++) attempt('items', 13, 'failure');
  expect(breakers.status().state).toBe('open');
  expect([attempt('items', 14, 'success'), attempt('items', 13, 'failure')]).toEqual([true, false]);
  expect(changes).toMatchObject([{ to: 'open' }, { to: 'closed', reason: 'other calls are succeeding' }]);
});

test('the number of breakers is capped, a flood does not close an open one, and idle ones are forgotten', () => {
  const { attempt, breakers, clock } = setUp({ ...DEFAULTS, openMs: 500_000 });
  for (let index = 0; index < 20; index++) attempt('bad', undefined, 'failure');
  const first = breakers.scopesOf(targetOf(0))[0];
  for (let index = 1; index < 5000; index++) attempt(index, undefined, 'success');
  expect(breakers.scopesOf(targetOf(0))[0]).not.toBe(first);
  expect(breakers.tripped()).toHaveLength(1);
  clock.at += 600_001;
  expect(breakers.tripped()).toEqual([]);
});

/**
 * The model knows only what has been sent and how it ended. From that it says which calls may be refused, and that the
 * events tell the reported state.
 */
test('in any order of events, only what the evidence covers is refused, and everything recovers', () => {
  const place = fc.record({ endpoint: fc.nat(2), id: fc.option(fc.nat(2), { nil: undefined }) });
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.record({ begin: place }) },
    {
      weight: 6,
      arbitrary: fc.record({
        end: fc.nat(5),
        outcome: fc.constantFrom('failure', 'failure', 'success', 'neutral', 'general'),
      }),
    },
    { weight: 1, arbitrary: fc.record({ waitMs: fc.nat(150) }) },
  );
  const rule = fc.constantFrom(
    { consecutiveFailures: 2 },
    { failures: 3, windowCalls: 6 },
    { failureRatio: 0.5, minCalls: 4, windowMs: 500 },
  );
  const holds = (given, steps) => {
    const { breakers, clock, changes } = setUp({ ...given, openMs: 100, probes: 2 });
    const [running, failed] = [[], []];
    const isCovered = ({ endpoint, item }) =>
      failed.some(
        (each) => each.isGeneral || each.item === item || (each.endpoint === endpoint && each.item === undefined),
      ) ||
      new Set(failed.map((each) => each.endpoint)).size > 1 ||
      new Set(failed.filter((each) => each.endpoint === endpoint).map((each) => each.item)).size > 1;

    for (const { begin, end, outcome, waitMs } of steps) {
      if (begin) {
        const target = targetOf(begin.endpoint, begin.id);
        const permits = breakers.acquire(target);
        if (typeof permits !== 'number') running.push(permits);
        else expect([permits > 0, isCovered({ ...target, item: target.item ?? 'none' })]).toEqual([true, true]);
      } else if (outcome && running.length > 0) {
        const [permits] = running.splice(end % running.length, 1);
        const isGeneral = outcome === 'general';
        if (isGeneral || outcome === 'failure') failed.push({ ...permits.target, isGeneral });
        breakers.record(permits, isGeneral ? 'failure' : outcome, isGeneral, 1, clock.at);
      } else {
        clock.at += waitMs ?? 0;
      }
      expect(breakers.status().state).toBe(changes.at(-1)?.to ?? 'closed');
    }
    expect(changes.filter(({ from }, index) => from !== (changes[index - 1]?.to ?? 'closed'))).toEqual([]);

    for (const permits of running) breakers.release(permits);
    for (let round = 0; round < 12; round++) {
      clock.at += 100;
      for (let index = 0; index < 12; index++) {
        const permits = breakers.acquire(targetOf(index % 3, [undefined, 0, 1, 2][Math.floor(index / 3)]));
        if (typeof permits !== 'number') breakers.record(permits, 'success', false, 1, clock.at);
      }
    }
    expect([breakers.status().state, breakers.tripped()]).toEqual(['closed', []]);
  };
  fc.assert(fc.property(rule, fc.array(step, { maxLength: 120, size: 'max' }), holds), { numRuns: 400 });
});

/** Any place, and a call that can be left running. */
function setUpPlaces(settings) {
  const parts = setUp(settings);
  const { breakers, clock } = parts;
  function begin(place) {
    const permits = breakers.acquire({ ...targetOf(0), endpoint: undefined, ...place });
    if (typeof permits === 'number') return undefined;
    return (outcome, isGeneral = false) => breakers.record(permits, outcome, isGeneral, 1, clock.at);
  }
  /** Gives how many were sent. */
  function send(count, placeOf, outcome, isGeneral) {
    let sent = 0;
    for (let index = 0; index < count; index++) {
      const end = begin(typeof placeOf === 'function' ? placeOf(index) : placeOf);
      end?.(outcome, isGeneral);
      if (end) sent++;
    }
    return sent;
  }
  const tripped = () => breakers.tripped().map(({ width }) => width.kind);
  return { ...parts, begin, send, tripped, state: () => breakers.status().state };
}

const twoKeys = (index) => ({ endpoint: `dead${index % 2}` });
const newKey = (index) => ({ endpoint: `new${index}` });

test('a stricter rule never opens later', () => {
  const id = fc.option(fc.constantFrom('a', 'b', 'c'), { nil: undefined });
  const call = fc.record({ endpoint: id, caller: id, luck: fc.nat(99) });
  const ordered = (values) => fc.tuple(values, values).map((pair) => pair.toSorted((a, b) => a - b));
  const counts = ordered(fc.integer({ min: 1, max: 30 }));
  const rules = fc.oneof(
    counts.map((pair) => pair.map((consecutiveFailures) => ({ consecutiveFailures }))),
    counts.map((pair) => pair.map((failures) => ({ failures, windowCalls: 50 }))),
    fc
      .tuple(ordered(fc.constantFrom(0.2, 0.4, 0.5, 0.9)), ordered(fc.constantFrom(5, 10, 20, 40)))
      .map(([ratios, least]) => [0, 1].map((n) => ({ failureRatio: ratios[n], minCalls: least[n], windowCalls: 100 }))),
  );
  const holds = (pair, calls, percent) => {
    const [strict, loose] = pair.map((rule) => {
      const { send, state, tripped } = setUpPlaces({ ...rule, openMs: 5000, probes: 3 });
      send(100, {}, 'success');
      const opensAt = calls.findIndex(({ luck, ...place }) => {
        send(1, place, luck < percent ? 'failure' : 'success');
        return state() === 'open' || tripped().length > 0;
      });
      return opensAt < 0 ? Infinity : opensAt;
    });
    expect(strict).toBeLessThanOrEqual(loose);
  };
  const calls = fc.array(call, { minLength: 80, maxLength: 80 });
  fc.assert(fc.property(rules, calls, fc.constantFrom(60, 90, 100), holds), { ...UNBIASED, numRuns: 150 });
});

test.each([
  [{}, 20],
  [{ failureRatio: 0.4, minCalls: 10 }, 20],
  [{ minCalls: 30 }, 30],
  [{ windowCalls: 200 }, 40],
])('after a spell of successes, a ratio with %o opens at %i failures in a row', (rule, run) => {
  const { send } = setUpPlaces({ ...DEFAULTS, ...rule });
  send(200, {}, 'success');
  expect(send(200, {}, 'failure')).toBe(run);
});

test('a short rule looks no further back than it needs to', () => {
  const { send, state } = setUpPlaces({ consecutiveFailures: 3, openMs: 5000, probes: 1 });
  send(1, twoKeys, 'failure');
  send(10, { endpoint: 'other' }, 'success');
  send(3, twoKeys, 'failure');
  expect(state()).toBe('open');
});

test('a rule that waits for many failures is not held up by successes before the last 20', () => {
  const { send, state } = setUpPlaces({ failures: 40, windowCalls: 100, openMs: 5000, probes: 1 });
  send(10, twoKeys, 'failure');
  send(10, { endpoint: 'other' }, 'success');
  send(30, twoKeys, 'failure');
  expect(state()).toBe('open');
});

describe('while two dead keys hold the whole breaker open', () => {
  function opened() {
    const parts = setUpPlaces();
    parts.send(20, twoKeys, 'failure');
    expect(parts.state()).toBe('open');
    return parts;
  }

  test('untried keys share five tries, and earn more from refusals', () => {
    expect(opened().send(350, newKey, 'failure')).toBe(5 + 3);
  });

  test('a try that says nothing is given back', () => {
    expect(opened().send(50, newKey, 'neutral')).toBe(50);
  });

  test('a key that has succeeded is let through when no tries are left', () => {
    const { send, begin, state } = opened();
    send(4, newKey, 'failure');
    send(1, { endpoint: 'healthy' }, 'success');
    send(1, { endpoint: 'another' }, 'failure');
    expect([state(), begin({ endpoint: 'untried' })]).toEqual(['open', undefined]);
    expect(send(1, { endpoint: 'healthy' }, 'success')).toBe(1);
    expect(state()).toBe('closed');
  });

  test("their new callers do not use up other keys' tries", () => {
    const { send } = opened();
    send(50, (index) => ({ ...twoKeys(index), caller: `caller${index}` }), 'failure');
    expect(send(1, { endpoint: 'healthy', caller: 'new' }, 'success')).toBe(1);
  });

  test('a key that failed in the outage gets a try once a probe has failed', () => {
    const { send, clock } = opened();
    clock.at += 5000;
    send(1, { endpoint: 'dead0' }, 'failure');
    expect(['dead0', 'dead1'].map((endpoint) => send(1, { endpoint }, 'success'))).toEqual([0, 1]);
  });

  test('forcing it open stops the tries', () => {
    const { send, breakers } = opened();
    breakers.configure(DEFAULTS, 'open');
    expect(send(1, newKey, 'success')).toBe(0);
  });
});

test('refused connections open the whole breaker from one endpoint, and leave no tries', () => {
  const { send } = setUpPlaces();
  send(5, newKey, 'success');
  expect([send(30, { endpoint: 'one' }, 'failure', true), send(5, newKey, 'success')]).toEqual([15, 0]);
});

test('when each failure came from a new caller, the next caller gets no try', () => {
  expect(setUpPlaces().send(50, (index) => ({ caller: `caller${index}` }), 'failure')).toBe(20);
});

test('an endpoint that fails now and then still shows that the fault is narrower', () => {
  const { send, state } = setUpPlaces();
  for (let round = 0; round < 10; round++) {
    send(4, twoKeys, 'failure');
    send(1, { endpoint: 'flaky' }, round % 4 === 1 ? 'failure' : 'success');
  }
  expect(state()).toBe('closed');
});

test('failed probes of dead keys count for the dependency only when nothing has worked for a minute', () => {
  const { send, state, clock } = setUpPlaces();
  for (let index = 0; index < 200; index++) {
    send(1, newKey(index % 10), 'failure');
    send(2, { endpoint: 'healthy' }, 'success');
  }
  const statesAfter = (rounds) =>
    Array.from({ length: rounds }, () => {
      clock.at += 5000;
      send(10, newKey, 'failure');
      return state();
    });
  expect(statesAfter(11)).not.toContain('open');
  expect(statesAfter(3)).toContain('open');
});

test.each([
  ['one item', () => ({ endpoint: 'a', item: 'bad' }), { endpoint: 'a', item: 'bad' }],
  ['the items of one endpoint', (index) => ({ endpoint: 'a', item: `bad${index}` }), { endpoint: 'a', item: 'bad0' }],
  ['every endpoint', (index) => ({ endpoint: `e${index % 9}` }), { endpoint: 'e0' }],
])('a caller that fails on %s is cut off alone', (_, placeOf, sameAsItsOwn) => {
  const { send, tripped, state } = setUpPlaces();
  send(1, { endpoint: 'other', item: 'other', caller: 'bob' }, 'success');
  expect(send(60, (index) => ({ ...placeOf(index), caller: 'ada' }), 'failure')).toBe(20);
  expect([state(), tripped()]).toEqual(['closed', ['caller']]);
  expect(send(1, { ...sameAsItsOwn, caller: 'bob' }, 'success')).toBe(1);
});

test('the only caller gets no breaker of its own, and neither do jobs', () => {
  for (const [caller, other] of [
    ['ada', 'ada'],
    [undefined, 'bob'],
  ]) {
    const { send, tripped, state } = setUpPlaces();
    send(100, { caller: other }, 'success');
    send(30, { caller }, 'failure');
    expect([state(), tripped()]).toEqual(['open', []]);
  }
});

test("a caller's breaker counts the calls that were running when it was made", () => {
  const { send, begin, tripped } = setUpPlaces();
  send(100, { caller: 'bob' }, 'success');
  const running = Array.from({ length: 100 }, () => begin({ caller: 'ada' }));
  for (const [index, end] of running.entries()) end(index % 4 === 0 ? 'failure' : 'success');
  expect(tripped()).toEqual([]);
});

test("an endpoint does not open on a success, though an outage's failures meet its rule", () => {
  const { send, tripped } = setUpPlaces();
  send(19, { endpoint: 'a' }, 'failure');
  expect([send(5, { endpoint: 'a' }, 'success'), tripped()]).toEqual([5, []]);
});

test('a caller that is cut off must pass all its probes', () => {
  const { send, tripped, clock } = setUpPlaces({ consecutiveFailures: 2, openMs: 5000, probes: 3 });
  send(1, { caller: 'bob' }, 'success');
  send(2, { caller: 'ada' }, 'failure');
  clock.at += 5000;
  send(2, { caller: 'ada' }, 'success');
  expect(tripped()).toEqual(['caller']);
});

test("a run of bad luck at the start of a caller's count does not cut it off", () => {
  const { send, tripped } = setUpPlaces();
  send(100, { caller: 'bob' }, 'success');
  for (let index = 0; index < 30; index++) send(1, { caller: 'ada' }, index % 5 < 3 ? 'failure' : 'success');
  expect(tripped()).toEqual([]);
});

test.each([5, 20])('with minCalls %i, wide failures open it though the last few were of one key', (minCalls) => {
  const { send, state } = setUpPlaces({ ...DEFAULTS, minCalls });
  for (const endpoint of ['one', 'other']) send(100, { endpoint }, 'success');
  send(10, newKey, 'failure');
  send(10, { endpoint: 'one' }, 'failure');
  expect(state()).toBe('open');
});

test('a new key gets a try even when each failure came from a new key', () => {
  const { send, state } = setUpPlaces();
  send(20, newKey, 'failure');
  expect([state(), send(1, { endpoint: 'healthy' }, 'success')]).toEqual(['open', 1]);
});

test('refused connections are no evidence once a connection has been made', () => {
  const { send, state, clock } = setUpPlaces();
  send(20, newKey, 'failure', true);
  clock.at += 5000;
  send(1, { endpoint: 'bad' }, 'failure');
  send(1, { endpoint: 'healthy' }, 'success');
  expect(state()).toBe('closed');
});

test('an endpoint that one bad item opened on a quiet night closes once other calls have succeeded', () => {
  const { send, tripped, clock } = setUpPlaces();
  const bad = { endpoint: 'a', item: 'bad' };
  send(20, bad, 'failure');
  send(1, { endpoint: 'b', item: 'good' }, 'success');
  clock.at += 5000;
  send(1, bad, 'failure');
  expect(tripped()).toEqual(['item']);
});
