import { monitorEventLoopDelay, performance } from 'node:perf_hooks';
import { getHeapStatistics } from 'node:v8';
import { HEAP_LIMIT } from '@muruna/core';
import type { MetricKey } from '../catalogue.ts';
import { droppedLogLines } from '../logs/standard-output.ts';
import { VERSION } from '../version.ts';
import type { Reader } from './instruments.ts';
import type { Metrics } from './metrics.ts';

/** prom-client's, so that the numbers mean the same whichever of us records them. */
const LOOP_RESOLUTION_MS = 10;

const READERS: [MetricKey, Reader][] = [
  [
    'cpu',
    (report) => {
      const { user, system } = process.cpuUsage();
      report((user + system) / 1e6);
    },
  ],
  ['droppedLogLines', (report) => report(droppedLogLines())],
  ['residentMemory', (report) => report(process.memoryUsage.rss())],
  ['heapUsed', (report) => report(getHeapStatistics().used_heap_size)],
  ['heapLimit', (report) => report(HEAP_LIMIT)],
  ['startTime', (report) => report(Math.round(performance.timeOrigin / 1000))],
  [
    'loopTime',
    (report) => {
      const { active, idle } = performance.eventLoopUtilization();
      report(active / 1000, 'active');
      report(idle / 1000, 'idle');
    },
  ],
];

/** Returns the function that stops watching the event loop. */
export function recordProcess(metrics: Metrics, appVersion: string = ''): () => void {
  metrics.gauge('buildInfo', (report) => report(1, VERSION, process.versions.node, appVersion));
  for (const [key, reader] of READERS) metrics.processGauge(key, reader);

  const delays = monitorEventLoopDelay({ resolution: LOOP_RESOLUTION_MS });
  let reading = { p99: 0, max: 0 };
  // Both gauges are read in one turn of the loop, so the second finds no new tick and shares the first's reading.
  const read = (): typeof reading => {
    if (delays.count === 0) return reading;
    reading = { p99: delays.percentile(99) / 1e9, max: delays.max / 1e9 };
    delays.reset();
    return reading;
  };
  metrics.gauge('loopDelayP99', (report) => report(read().p99));
  metrics.gauge('loopDelayMax', (report) => report(read().max));
  delays.enable();
  return () => delays.disable();
}
