import { guardPath, sectionOf } from '@muruna/control/settings';
import { Document } from 'yaml';
import { plain, table } from '../format.ts';
import type { Finding } from './review.ts';
import { describeUnguarded, type UnguardedFinding } from './unguarded.ts';

const PROBLEMS: readonly Finding['verdict'][] = ['too tight', 'too loose', 'doing nothing'];

export interface ServiceReview {
  readonly service: string;
  readonly findings: readonly Finding[];
  readonly unguarded: readonly UnguardedFinding[];
  /** Only the changes. It is a valid file even when there are none. */
  readonly policyFile: string;
}

export function policyFileFor(service: string, findings: readonly Finding[]): string {
  const document = new Document({ version: 1 });
  document.commentBefore = ` Changes for ${plain(service)}. Merge them into its policy file.`;
  for (const { guard, change = {} } of findings) {
    for (const [setting, value] of Object.entries(change)) {
      document.setIn([sectionOf(guard.kind), guard.name, setting], document.createNode(value, { flow: true }));
    }
  }
  return document.toString({ lineWidth: 0 });
}

function showValues({ values, skipsGuardedCalls }: Finding): string {
  const entries = Object.entries(values).filter(([, value]) => value !== 'auto' && value !== 'enforce');
  const named = entries.map(([path, value]) =>
    typeof value === 'string' ? value : `${path.split('.').at(-1)} ${value}`,
  );
  const text = entries.length === 1 ? String(entries[0]?.[1]) : named.join(', ');
  return skipsGuardedCalls ? `${text} (not for guarded calls)` : text;
}

export function describe({ service, findings, unguarded, policyFile }: ServiceReview): string[] {
  const hosts = describeUnguarded(unguarded);
  if (findings.length === 0) return [`${service}: no dependency or limit exports its settings.`, '', ...hosts];
  const pathOf = ({ guard, setting }: Finding): string => `${guardPath(guard)}.${setting}`;
  const problems = findings.filter(({ verdict }) => PROBLEMS.includes(verdict));
  const unjudged = findings.filter(({ verdict }) => verdict === 'cannot tell');
  const pathsByDoubt = new Map<string | undefined, string[]>();
  for (const one of unjudged) pathsByDoubt.set(one.why, [...(pathsByDoubt.get(one.why) ?? []), pathOf(one)]);
  return [
    `${service}: ${findings.length} settings, ${problems.length} to look at, ${unjudged.length} not judged.`,
    '',
    ...table(
      ['SETTING', 'VERDICT', 'OBSERVED', 'NOW'],
      findings.map((finding) => [pathOf(finding), finding.verdict, finding.observed, showValues(finding)]),
    ),
    ...problems.map((problem) => `${pathOf(problem)} is ${problem.verdict}. ${problem.why}`),
    ...[...pathsByDoubt].map(([why, paths]) => `Not judged: ${paths.join(', ')}. ${why}`),
    '',
    ...hosts,
    ...(findings.some(({ change }) => change) ? ['---', ...policyFile.split('\n')] : []),
  ];
}
