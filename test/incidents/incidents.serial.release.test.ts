import { setTimeout as sleep } from 'node:timers/promises';
import { test, vi } from 'vitest';
import { describeWith } from '../support/programs.ts';
import { INCIDENTS } from './incidents.ts';
import { OUTSIDERS_INCIDENTS } from './outsiders.ts';
import { Stage } from './stage.ts';

const NAMED_WITHIN_MS = 15_000;
const CLEAR_WITHIN_MS = 30_000;
const LOOK_EVERY_MS = 2000;

/** As long as a burst of the traffic takes to come round. */
const MEASURED_MS = 4000;

/** Commands that only look are no advice. */
const LOOKS = /^(?:top|routes|count)\b/;

/** Nearly all of these are everywhere, and in no incident's titles unless its cause names them. */
const BYSTANDERS = ['stock', 'shipping', 'partner', 'pricing', '/products', 'event loop', 'heap', 'pool', 'Redis'];

vi.setConfig({ maxConcurrency: 5 });

async function look(stage) {
  const at = Date.now();
  const text = await stage.run('status');
  const verdict = text.slice(0, text.search(/^\d+ instances?, /m));
  return {
    at,
    text,
    isClear: verdict.startsWith('shop: All clear'),
    titles: [...verdict.matchAll(/^(?:CRITICAL|WARNING): (.*)/gm)].map(([, title]) => title),
    changes: [...verdict.matchAll(/^ +muruna (.*)/gm)].map(([, line]) => line).filter((line) => !LOOKS.test(line)),
  };
}

/** Looks until `isDone`, and a last time just before `deadline`. */
async function lookUntil(stage, deadline, isDone) {
  for (;;) {
    await sleep(Math.max(0, Math.min(LOOK_EVERY_MS, deadline() - 1000 - Date.now())));
    const seen = await look(stage);
    if (isDone(seen) || seen.at >= deadline() - 1000) return seen;
  }
}

const says = (title, words) => (typeof words === 'string' ? title.includes(words) : words.test(title));

async function play(incident, { expect, onTestFinished }) {
  const stage = new Stage(incident);
  onTestFinished(() => stage.stop());
  await stage.start();
  const given = (name) => (typeof incident[name] === 'function' ? incident[name](stage) : incident[name]);
  const { patienceMs = 1000 } = incident;
  const isHarmed = ({ at, ms = Date.now() - at, isGood }) => isGood === false || ms > patienceMs;
  const between = (from, to) => stage.requests.filter(({ at }) => at >= from && at < to);
  const harmedShare = (requests) => requests.filter(isHarmed).length / requests.length;

  // On a busy machine, the warm-up itself can be slow enough to be reported.
  await sleep(MEASURED_MS);
  const settledBy = Date.now() + 2 * CLEAR_WITHIN_MS;
  const before = await lookUntil(
    stage,
    () => settledBy,
    ({ isClear }) => isClear,
  );
  expect(before.isClear, before.text).toBe(true);

  const beganAt = Date.now();
  await incident.begin(stage);
  const stagedAt = Date.now();
  const firstHarmAt = () => Math.max(stagedAt, between(beganAt, Infinity).find(isHarmed)?.at ?? 0);
  const [cause, cure] = [given('cause'), given('cure')];
  const isNamed = ({ titles }) => cause.every((words) => says(titles[0] ?? '', words));
  const expectNoWrongAdvice = ({ changes, text }) =>
    expect(
      changes.filter((line) => !cure?.test(line)),
      text,
    ).toEqual([]);
  const named = await lookUntil(
    stage,
    () => firstHarmAt() + NAMED_WITHIN_MS,
    (seen) => {
      expectNoWrongAdvice(seen);
      return isNamed(seen) && seen.changes.length === (cure ? 1 : 0);
    },
  );
  expect(isNamed(named), named.text).toBe(true);
  expect(named.changes, named.text).toHaveLength(cure ? 1 : 0);
  expect(named.text).not.toContain('4111');
  const bystanders = BYSTANDERS.filter((words) => !cause.includes(words));
  const blamed = [...bystanders, ...(given('innocent') ?? [])].filter((words) =>
    named.titles.some((title) => says(title, words)),
  );
  expect(blamed, named.text).toEqual([]);

  await sleep(MEASURED_MS);
  const later = await look(stage);
  expect(isNamed(later), later.text).toBe(true);
  expectNoWrongAdvice(later);

  if (cure) {
    const uncured = between(later.at - MEASURED_MS, later.at);
    await stage.run(named.changes[0]);
    // The balancer has to notice, and work that was let in has to end.
    const curedAt = Date.now() + (incident.hasDatabase ? 10_000 : 1500);
    await sleep(curedAt + MEASURED_MS + patienceMs - Date.now());
    const cured = between(curedAt, curedAt + MEASURED_MS);
    expect(harmedShare(cured)).toBeLessThan(harmedShare(uncured));
    if (harmedShare(cured) >= 0.1 && cured.some(({ isGood }) => isGood === false)) {
      const { isClear, text } = await look(stage);
      expect(isClear, text).toBe(false);
    }
  }

  await stage.mend();
  await incident.end?.(stage);
  if (cure || (await stage.run('status')).includes('\nOverrides')) await stage.run('undo --all');
  const mendedAt = Date.now();
  // An open breaker goes on refusing for a while.
  const recoveredAt = () =>
    stage.requests.findLast(({ at, isGood }) => at > mendedAt && isGood === false)?.at ?? mendedAt;
  const after = await lookUntil(
    stage,
    () => recoveredAt() + CLEAR_WITHIN_MS,
    ({ isClear }) => isClear,
  );
  expect(after.isClear, after.text).toBe(true);
  expect(recoveredAt(), after.text).toBeLessThan(after.at);
}

describeWith('redis-server', 'postgres')('status names the cause and the cure, and clears, when', () => {
  for (const [name, incident] of Object.entries({ ...INCIDENTS, ...OUTSIDERS_INCIDENTS }))
    test.concurrent(name, (context) => play(incident, context), 240_000);
});
