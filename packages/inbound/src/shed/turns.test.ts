import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Turns } from './turns.ts';

function setUp() {
  const state = { now: 0, workedAt: [] };
  const server = new EventEmitter();
  const turns = new Turns({ now: () => state.now }, () => state.workedAt.push(state.now) < 0);
  return { state, server, turns, isFree: () => turns.isFree({ server }, state.now) };
}

test('requests run as they are read, until the turn has used its slice', async () => {
  const { state, isFree } = setUp();
  expect(isFree()).toBe(true);
  state.now = 9;
  expect(isFree()).toBe(true);
  state.now = 10;
  expect(isFree()).toBe(false);

  await setImmediate();
  expect(isFree()).toBe(true);
});

test('while connections keep arriving, handlers wait for them, but for 20 ms at most', async () => {
  const { state, server, isFree } = setUp();
  isFree();
  for (; state.now < 45; state.now++) {
    server.emit('connection');
    expect(isFree()).toBe(false);
    await setImmediate();
  }
  expect(state.workedAt).toEqual([20, 40]);

  await setImmediate();
  expect(isFree()).toBe(true);
});

test('CPU work that resumes after an await does not use up the time for reading', async () => {
  const { state, server, isFree } = setUp();
  isFree();
  for (const turnMs of [0, 80, 1, 1]) {
    state.now += turnMs;
    server.emit('connection');
    await setImmediate();
  }
  expect(state.workedAt).toEqual([]);
});

test('closing leaves no listener on the server', () => {
  const { server, turns, isFree } = setUp();
  isFree();
  turns.close();
  expect(server.eventNames()).toEqual([]);
});
