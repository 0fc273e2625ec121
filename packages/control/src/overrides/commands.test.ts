import { ConfigError, createRuntime } from '@muruna/core';
import { ManualClock } from '@muruna/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readChangeRequest, readCountRequest } from '../api/requests.ts';
import { LiveSettings } from '../settings/live-settings.ts';
import { CommandRunner } from './commands.ts';
import { Ledger } from './ledger.ts';

const NAMES = ['db', 'db.retry', '__proto__'];
const KEYS = ['timeoutMs', 'retry', 'attempts', 'pace', 'limit', 'fault', 'hedge', '__proto__', 'constructor', ''];

const name = fc.constantFrom(...NAMES, 'toString', '');
const key = fc.constantFrom(...KEYS);
const scalar = fc.oneof(fc.constantFrom(5, '5', true, false, 'off', null, -1, '\ud800'), fc.jsonValue({ maxDepth: 1 }));
const value = fc.oneof(scalar, fc.dictionary(key, scalar, { maxKeys: 2 }));
const path = fc.tuple(name, fc.array(key, { maxLength: 2 })).map(([one, keys]) => ['policies', one, ...keys].join('.'));
const request = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({ command: fc.constant('set'), settings: fc.dictionary(path, value, { maxKeys: 2 }) }),
  },
  fc.record({ command: fc.constant('retries'), name, enabled: fc.boolean() }),
  fc.record({ command: fc.constant('breaker'), name, mode: fc.constantFrom('open', 'close', 'auto') }),
  fc.record({ command: fc.constant('fault'), name, fault: value }),
  fc.record({ command: fc.constant('undo'), id: path, all: value, reason: value }, { requiredKeys: ['command'] }),
  fc.record({ command: value, name: value, forMs: value }),
  value,
);

function service() {
  const runtime = createRuntime(new ManualClock());
  const settings = new LiveSettings(runtime, true);
  const dependencies = NAMES.map((one) =>
    settings.declare('policy', one, {}, (initial) => ({
      kind: 'policy',
      name: one,
      settings: initial,
      configure(latest) {
        this.settings = latest;
      },
    })),
  );
  const ledger = new Ledger(runtime, settings);
  const report = { dependencies, limits: [], sheds: [], features: [], allowsFaults: true };
  return {
    run: (body) => new CommandRunner(ledger, settings, [report], { who: '', reason: '' }).run(readChangeRequest(body)),
    state: () => JSON.stringify([ledger.active, dependencies]),
  };
}

test('any request is carried out or refused whole, and undoing all restores the code', () => {
  let changes = 0;
  fc.assert(
    fc.property(fc.array(request, { maxLength: 12, size: 'max' }), (bodies) => {
      const { run, state } = service();
      const initial = state();
      for (const body of bodies) {
        const before = state();
        try {
          changes += run(JSON.parse(JSON.stringify(body))).changes.length;
        } catch (error) {
          expect(error).toBeInstanceOf(ConfigError);
          expect(state()).toBe(before);
        }
      }
      run({ command: 'undo', all: true });
      expect(state()).toBe(initial);
      expect(Object.keys(Object.prototype)).toEqual([]);
    }),
    { numRuns: 300 },
  );
  expect(changes).toBeGreaterThan(100);
});

test('a count request is accepted only when its limit and client are text', () => {
  fc.assert(
    fc.property(fc.oneof(value, fc.record({ limit: value, client: value })), (body) => {
      try {
        readCountRequest(body);
      } catch (error) {
        expect(error).toBeInstanceOf(ConfigError);
        return;
      }
      expect([typeof body.limit, typeof body.client]).toEqual(['string', 'string']);
    }),
    { numRuns: 500 },
  );
});
