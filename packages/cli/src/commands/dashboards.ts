import { type Command, Option } from 'commander';
import { blank, DEFAULT_CHOICES, fillBlanks } from '../dashboards/blanks.ts';
import { collectLabels, parseLatency, parseRunbookUrl, parseTarget } from '../dashboards/choices.ts';
import { type Request, type Result, writeFolder } from '../dashboards/output-folder.ts';
import { EXIT, Failure } from '../failure.ts';
import { print } from '../format.ts';

const OBJECTIVES = `${blank('availability')} of requests succeed, and ${blank('latencyTarget')} are served within ${blank('latency')}`;

function describe({ out, choices, written, unchanged, kept }: Result): string[] {
  const labels = Object.entries(choices.labels).map((pair) => pair.join('='));
  return [
    `${out}: ${written.length} written, ${unchanged.length} up to date, ${kept.length} kept as edited.`,
    ...kept.map((path) => `  Kept as you edited it, without the choices below: ${path}`),
    `Objectives: ${fillBlanks(OBJECTIVES, choices)}.`,
    choices.runbookUrl === DEFAULT_CHOICES.runbookUrl
      ? `Runbook links lead to ${choices.runbookUrl}. Copy runbooks/ into Grafana's public folder, or give --runbook-url.`
      : `Runbook links lead to ${choices.runbookUrl}. Publish the files of runbooks/ there.`,
    ...(choices.kubernetes ? [`Your labels on the Kubernetes resources: ${labels.join(',') || 'none'}`] : []),
    choices.kubernetes
      ? 'Apply kubernetes/. Label each pod muruna-metrics=true and app.kubernetes.io/name=SERVICE, and name its port "ops".'
      : "Add prometheus/rules.yml to Prometheus's rule_files, and import or provision grafana/dashboards/.",
    "Merge alertmanager/alertmanager.yml into Alertmanager's configuration.",
  ];
}

export function addDashboards(program: Command): void {
  const byDefault = (name: Parameters<typeof blank>[0]): string =>
    `(default: ${fillBlanks(blank(name), DEFAULT_CHOICES)})`;
  program
    .command('dashboards')
    .description('write Grafana dashboards, Prometheus rules, Alertmanager routes and runbooks')
    .requiredOption('--out <dir>', 'the output folder; your options are saved there for the next run')
    .option(
      '--availability <share>',
      `the share of requests that should succeed ${byDefault('availability')}`,
      parseTarget,
    )
    .option('--latency <time>', `the latency objective ${byDefault('latency')}`, parseLatency)
    .option(
      '--latency-target <share>',
      `the share of requests that should meet it ${byDefault('latencyTarget')}`,
      parseTarget,
    )
    .option('--runbook-url <url>', `where you publish the runbooks ${byDefault('runbookUrl')}`, parseRunbookUrl)
    .option('--kubernetes', "also write a PrometheusRule, a PodMonitor and ConfigMaps for Grafana's sidecar")
    .option('--no-kubernetes', 'stop writing the Kubernetes files')
    .addOption(
      new Option('--labels <pairs>', 'all labels for the Kubernetes files, such as release=mon,team=shop')
        .argParser(collectLabels)
        .implies({ kubernetes: true }),
    )
    .option('--keep-edited', 'leave files that you have edited, and write the others')
    .addOption(new Option('--force', 'replace files that you have edited').conflicts('keepEdited'))
    .action(({ latency, ...options }: Request & { latency?: number }, command) => {
      if (options.out === '') throw new Failure(EXIT.usage, 'Give --out a folder, such as monitoring.');
      try {
        const result = writeFolder(latency === undefined ? options : { ...options, latencySeconds: latency });
        print(command, result, () => describe(result));
      } catch (error) {
        if (!(error instanceof Error && 'syscall' in error)) throw error;
        throw new Failure(EXIT.refused, `Cannot write to ${options.out}: ${error.message}`);
      }
    });
}
