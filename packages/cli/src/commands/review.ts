import type { Command } from 'commander';
import { EXIT, Failure } from '../failure.ts';
import { print, showDuration, showTime } from '../format.ts';
import { rangeEndingAt, type Series } from '../prometheus/client.ts';
import { addHistoryOptions, connect, endOf, type HistoryOptions } from '../prometheus/options.ts';
import { chooseServices, findServices, listServices, serviceName } from '../prometheus/services.ts';
import { describe, policyFileFor, type ServiceReview } from '../review/report.ts';
import { reviewService } from '../review/review.ts';

const STEP_MS = 30 * 60_000;
const MAX_DAYS = 31;

interface Options extends HistoryOptions {
  readonly policy?: boolean;
}

function choose(services: readonly Series[], { service, policy }: Options): Series[] {
  const running = services.filter(({ values }) => values.at(-1) !== undefined);
  if (running.length === 0) throw new Failure(EXIT.refused, 'No service was scraped in the last 30m. Give --until.');
  const chosen = chooseServices(running, service);
  if (policy && chosen.length > 1) {
    throw new Failure(
      EXIT.usage,
      `A policy file is for one service. Give --service, with one of: ${listServices(chosen)}.`,
    );
  }
  return chosen;
}

async function review(options: Options, command: Command): Promise<void> {
  if (options.since > MAX_DAYS * 86_400_000) throw new Failure(EXIT.usage, `--since can be ${MAX_DAYS}d at most.`);
  // Calls that are missing would make sound settings look too loose.
  const prometheus = connect(options, { allowsPartial: false });
  const until = endOf(options);
  const range = rangeEndingAt(until, Math.ceil(options.since / STEP_MS), STEP_MS);
  const services: ServiceReview[] = [];
  for (const { labels } of choose(await findServices(prometheus, range), options)) {
    const service = serviceName(labels);
    const { findings, unguarded } = await reviewService(prometheus, labels, range);
    services.push({ service, findings, unguarded, policyFile: policyFileFor(service, findings) });
  }
  print(command, { services }, () =>
    options.policy
      ? services.flatMap(({ policyFile }) => policyFile.split('\n'))
      : [
          `The ${showDuration(options.since)} up to ${showTime(until)}, without incidents and overrides. Nothing is applied.`,
          '',
          ...services.flatMap(describe),
        ],
  );
}

export function addReview(program: Command): void {
  addHistoryOptions(program.command('review'), '7d')
    .description("compare timeouts, retries, breakers, bulkheads and limits with Prometheus's history")
    .option('--policy', 'print only the policy file')
    .action(review);
}
