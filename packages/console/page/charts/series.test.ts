import { expect, it } from 'vitest';
import { seriesOf } from './series.ts';

const NOW = 1_000_000;

it('adds the instances up per second, absent ones too, and takes the slowest latency', () => {
  const at = NOW - 2000;
  const instances = [{ startedAt: 0, traffic: [[at, 10, 2, 4, 5, 90, 0]] }];
  const absent = [{ startedAt: 0, traffic: [[at, 30, 0, 2, 7, 40, 8]] }];
  const latest = Object.entries(seriesOf({ now: NOW, instances, absent })).map(([name, values]) => [
    name,
    values.at(-1),
  ]);
  expect(Object.fromEntries(latest)).toEqual({
    times: at / 1000,
    requests: 20,
    errors: 1,
    abandoned: 4,
    refused: 3,
    p50: 7,
    p99: 90,
  });
});

it('leaves out a point that only some instances have had time to report', () => {
  const instances = [
    { startedAt: 0, traffic: [[NOW, 10, 0, 0, 5, 9, 0]] },
    { startedAt: 0, traffic: [] },
  ];
  expect(seriesOf({ now: NOW + 900, instances, absent: [] }).times.at(-1)).toBe(NOW / 1000 - 2);
});

it('draws a quiet time as no requests and no latency, and the time before the start as a gap', () => {
  const { requests, p99 } = seriesOf({
    now: NOW + 1000,
    instances: [{ startedAt: NOW - 3000, traffic: [] }],
    absent: [],
  });
  expect(requests.slice(-3)).toEqual([null, 0, 0]);
  expect(p99.at(-1)).toBeNull();
});
