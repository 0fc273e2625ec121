import type { Command } from 'commander';
import { print, showDuration, showTime } from '../format.ts';
import { rangeEndingAt } from '../prometheus/client.ts';
import { addHistoryOptions, connect, endOf, type HistoryOptions } from '../prometheus/options.ts';
import { markdownTable } from '../timeline/markdown.ts';
import { readTimeline } from '../timeline/timeline.ts';

const MIN_STEP_MS = 15_000;
const MAX_STEPS = 1000;

export function addTimeline(program: Command): void {
  addHistoryOptions(program.command('timeline'), '2h')
    .description('list errors, alerts, breaker changes, overrides, deploys and restarts, as Markdown for a postmortem')
    .action(async (options: HistoryOptions, command: Command) => {
      const stepMs = MIN_STEP_MS * Math.ceil(options.since / MAX_STEPS / MIN_STEP_MS);
      // Otherwise a query front end would move the steps, and the times would be wrong.
      const until = endOf(options, stepMs);
      const range = rangeEndingAt(until, Math.ceil(options.since / stepMs) + 1, stepMs);
      const prometheus = connect(options, { allowsPartial: true });
      const events = await readTimeline(prometheus, range, options.service);
      const warnings = [...prometheus.warnings];
      const asJson = events.map(({ atMs, service, kind, sentence }) => {
        return { at: showTime(atMs), service, kind, text: sentence.join('') };
      });
      const span = `From ${showTime(range.startMs)} to ${showTime(until)}${warnings.length > 0 ? ' (Prometheus gave warnings, so rows may be missing or wrong)' : ''}`;
      print(command, { events: asJson, warnings }, () =>
        events.length === 0
          ? [`${span}, Prometheus saw no errors, alert, breaker change, override, deploy or restart.`]
          : [`${span}. Times can be late by one scrape and ${showDuration(stepMs)}.`, '', ...markdownTable(events)],
      );
    });
}
