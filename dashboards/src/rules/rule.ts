import { type LabelOf, Queries } from '../promql.ts';
import { type AlertName, runbookUrl } from '../runbooks.ts';

/** Rules judge each service apart, over five minutes unless they say otherwise. */
export const queries = new Queries({ matchers: [], window: '5m' });

export interface Alert {
  readonly name: AlertName;
  readonly severity: 'page' | 'ticket';
  /** Every one must hold. The first gives the alert its value. */
  readonly when: readonly string[];
  readonly for?: string;
  readonly summary: string;
  readonly description: string;
  /** Sets the variables that the runbook's commands use. */
  readonly shell?: string;
  readonly labels?: Readonly<Record<string, string>>;
}

/** Shorter than `for`, so that a burst which has ended cannot fill the whole wait. */
export const SHORT_WINDOW = '2m';

export const PERCENT = '{{ $value | humanizePercentage }}';

/** A label's value as one word of a shell command. A name may hold quotes. */
export function shellWord(
  label: LabelOf<'endpointBreakersOpen'> | LabelOf<'limitDecisions'> | LabelOf<'shedWait'> | LabelOf<'queueDepth'>,
): string {
  return `'{{ reReplaceAll "'" \`'"'"'\` $labels.${label} }}'`;
}

/** The start of the paths of a client's or a policy's settings. */
export function settingsPath(label: 'dependency' | 'name'): string {
  return `{{ if eq $labels.kind "client" }}clients{{ else }}policies{{ end }}.${shellWord(label)}`;
}

const PLACE = '{{ with $labels.cluster }}{{ . }}: {{ end }}{{ with $labels.namespace }}{{ . }}: {{ end }}';

export function alertRule({ name, severity, when, summary, description, shell, labels, ...rest }: Alert): object {
  return {
    alert: name,
    expr: when.join('\nand\n'),
    for: rest.for,
    labels: { severity, ...labels },
    annotations: { summary: `${PLACE}${summary}`, description, shell, runbook_url: runbookUrl(name) },
  };
}
