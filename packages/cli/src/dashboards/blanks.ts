export interface Choices {
  /** The share of requests that should succeed, such as 0.999. */
  readonly availability: number;
  /** One of the histograms' bounds. */
  readonly latencySeconds: number;
  /** The share of requests that should be served within `latencySeconds`. */
  readonly latencyTarget: number;
  /** The folder that holds the runbooks, with no slash at its end. */
  readonly runbookUrl: string;
  /** Whether Kubernetes resources are written too. */
  readonly kubernetes: boolean;
  /** Added to each of those. */
  readonly labels: Readonly<Record<string, string>>;
}

/** Grafana serves its `public` folder, so runbooks copied there need no other host. */
export const DEFAULT_CHOICES: Choices = {
  availability: 0.999,
  latencySeconds: 0.5,
  latencyTarget: 0.99,
  runbookUrl: '/public/runbooks',
  kubernetes: false,
  labels: {},
};

/** Under a loose objective, 14.4 times the budget is more than every request, and no outage would page. */
const MAX_BAD_SHARE = 0.9;

function tidy(value: number): string {
  return String(Number(value.toPrecision(8)));
}

function burnThreshold(target: number, factor: number): string {
  return tidy(Math.min(factor, MAX_BAD_SHARE / (1 - target)));
}

const BLANKS = {
  availability: ({ availability }) => `${tidy(100 * availability)}%`,
  availabilityBudget: ({ availability }) => tidy(1 - availability),
  availabilityBurn: ({ availability }, factor) => burnThreshold(availability, factor),
  latency: ({ latencySeconds }) => (latencySeconds < 1 ? `${tidy(1000 * latencySeconds)} ms` : `${latencySeconds} s`),
  latencyTarget: ({ latencyTarget }) => `${tidy(100 * latencyTarget)}%`,
  latencyBudget: ({ latencyTarget }) => tidy(1 - latencyTarget),
  latencyBurn: ({ latencyTarget }, factor) => burnThreshold(latencyTarget, factor),
  // Prometheus 3 stores le="1" as le="1.0". With no backslash, the pattern is the same in JSON, YAML and PromQL.
  latencyBound: ({ latencySeconds }) =>
    Number.isInteger(latencySeconds) ? `${latencySeconds}([.]0)?` : String(latencySeconds).replace('.', '[.]'),
  runbookUrl: ({ runbookUrl }) => runbookUrl,
} satisfies Record<string, (choices: Choices, factor: number) => string>;

type Blank = keyof typeof BLANKS;

/** Marks a place in a template that depends on the user's choices. */
export function blank(name: Blank, factor?: number): string {
  return `<<${name}${factor === undefined ? '' : `:${factor}`}>>`;
}

export function fillBlanks(template: string, choices: Choices): string {
  return template.replace(/<<(\w+)(?::([\d.]+))?>>/g, (_, name: Blank, factor) =>
    BLANKS[name](choices, Number(factor)),
  );
}
