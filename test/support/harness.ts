import { once } from 'node:events';
import { createResilience } from 'muruna';
import { FakeUpstream, ManualClock } from 'muruna/testing';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';

/** An instance on a manual clock, with its log lines parsed into `logs`. Pass `clock: undefined` for real time. */
export function instance(options = {}) {
  const logs = [];
  const clock = new ManualClock();
  const logger = pino({ level: 'info' }, { write: (line) => logs.push(JSON.parse(line)) });
  const resilience = createResilience({ service: 'test', clock, logger, ...options });
  onTestFinished(() => resilience.close());
  return { resilience, clock, logs };
}

/** Serves an app on a free loopback port until the test ends, and gives its URL. */
export async function serve(app, host = '127.0.0.1') {
  const server = app.listen(0, host);
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export async function fakeUpstream() {
  const upstream = await FakeUpstream.start();
  onTestFinished(() => upstream.close());
  return upstream;
}

/** Resolves with the next event of that name that `matches`. */
export function nextEvent(resilience, name, matches = () => true) {
  return new Promise((resolve) => {
    const off = resilience.on(name, (event) => {
      if (!matches(event)) return;
      off();
      resolve(event);
    });
  });
}

/** The sum of a metric's samples that have these labels, in a scrape's text. Undefined when there is none. */
export function sampleIn(text, name, labels = {}) {
  const lines = text
    .split('\n')
    .filter((line) => line.startsWith(`${name}{`) || line.startsWith(`${name} `))
    .filter((line) => Object.entries(labels).every(([label, value]) => line.includes(`${label}="${value}"`)));
  return lines.length === 0 ? undefined : lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

export async function metric(resilience, name, labels) {
  return sampleIn(await resilience.registry.metrics(), name, labels);
}
