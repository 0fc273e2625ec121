// Writes made-up history as OpenMetrics text, and serves it from a real Prometheus.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, run, scratchFolder, start } from '../support/processes.ts';
import { findProgram } from '../support/programs.ts';

/** A day that is past on any machine, and inside one of promtool's longest blocks with the week before it. */
export const END = Date.parse('2025-03-14T12:00:00Z');

export class History {
  /** The name and the product's own labels of every series. */
  series = [];
  #lines = [];
  #minutes;

  /** Samples are `every` minutes apart. Each function below gets the minutes since the start. */
  constructor(minutes, every) {
    this.start = END - minutes * 60_000;
    this.every = every;
    this.#minutes = Array.from({ length: minutes / every + 1 }, (_, index) => index * every);
  }

  /** No sample where `valueAt` gives undefined or false. */
  gauge(name, target, labels, valueAt) {
    this.series.push({ name, labels });
    const quoted = (value) => `"${String(value).replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
    const all = Object.entries({ ...target, ...labels }).map(([label, value]) => `${label}=${quoted(value)}`);
    const head = `${name}{${all}}`;
    for (const minute of this.#minutes) {
      const value = valueAt(minute);
      if (value !== undefined && value !== false)
        this.#lines.push(`${head} ${+value} ${this.start / 1000 + minute * 60}`);
    }
  }

  counter(name, target, labels, perMinuteAt) {
    let total = 0;
    this.gauge(name, target, labels, (minute) => {
      total += perMinuteAt(minute) * this.every;
      return Math.floor(total);
    });
  }

  /** Gives the URL. */
  async serve() {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'history.txt'), `${this.#lines.join('\n')}\n# EOF\n`);
    writeFileSync(join(cwd, 'config.yml'), '{}');
    const load = 'tsdb create-blocks-from --max-block-duration=2000h openmetrics history.txt data'.split(' ');
    const { code, output } = await run(findProgram('promtool'), load, { cwd });
    if (code !== 0) throw new Error(output);
    const address = `127.0.0.1:${await freePort()}`;
    const flags = ['--config.file=config.yml', '--storage.tsdb.path=data', '--storage.tsdb.retention.time=100y'];
    // Loaded series have no stale markers, so a short lookback ends them instead.
    flags.push(`--query.lookback-delta=${this.every * 60_000 - 1}ms`);
    const server = start(findProgram('prometheus'), [...flags, `--web.listen-address=${address}`], { cwd });
    await server.waitFor(/ready to receive web requests/);
    return `http://${address}`;
  }
}
