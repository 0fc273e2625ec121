import { fleetOf } from '@muruna/control/verdict';
import { expect, it } from 'vitest';
import { Triage } from './triage.ts';

it('gives a change three seconds to spread before saying that instances disagree', () => {
  const triage = new Triage();
  const titles = (now, ...states) => {
    const instances = states.map((enabled, id) => ({
      id: `${id}`,
      traffic: [],
      lateRoutes: [],
      features: [{ name: 'tips', settings: { enabled } }],
    }));
    return triage
      .problems(fleetOf({ now, redis: 'up', instances, absent: [], kinds: [] }), now)
      .map(({ title }) => title);
  };
  expect(titles(0, true, false)).toEqual([]);
  expect(titles(4000, true, false)).toEqual(['Instances disagree about features.tips.enabled']);
  expect(titles(6000, true, true)).toEqual([]);
  expect(titles(8000, true, false)).toEqual([]);
});
