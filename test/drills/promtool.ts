import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { TEMPLATES } from '../../dashboards/src/files.ts';
import { DEFAULT_CHOICES, fillBlanks } from '../../packages/cli/src/dashboards/blanks.ts';
import { CATALOGUE } from '../../packages/telemetry/src/catalogue.ts';
import { run, scratchFolder } from '../support/processes.ts';
import { findProgram } from '../support/programs.ts';

// A series is a list of spans, each [minutes, value]: a gauge's reading, or what a counter gains each minute.
export function series(key, labels, spans, suffix = '') {
  const { name, type } = CATALOGUE[key];
  let total = 0;
  const readings = spans.flatMap(([minutes, value]) =>
    Array.from({ length: minutes }, () => {
      if (value === undefined) return '_';
      total += value;
      return type === 'gauge' ? value : total;
    }),
  );
  const pairs = Object.entries({ job: 'shop', instance: 'a', ...labels }).map(
    ([label, text]) => `${label}=${JSON.stringify(text)}`,
  );
  return {
    series: `${name}${suffix}{${pairs}}`,
    values: [type === 'gauge' ? readings[0] : 0, ...readings].join(' '),
    minutes: readings.length,
  };
}

/** With `only`, it loads just that alert and what it reads, since promtool's time goes by the rule. */
export async function promtool(input, checks, { choices, only, interval = '1m' } = {}) {
  const folder = scratchFolder();
  const { groups } = parse(fillBlanks(TEMPLATES['prometheus/rules.yml'], { ...DEFAULT_CHOICES, ...choices }));
  for (const group of groups) {
    const alerts = group.rules.filter(({ alert }) => alert && (only ?? alert) === alert);
    const records = group.rules.filter(({ record }) => record && alerts.some(({ expr }) => expr.includes(record)));
    group.rules = [...records, ...alerts];
  }
  const tests = [{ interval: '1m', input_series: input.map(({ series, values }) => ({ series, values })), ...checks }];
  writeFileSync(join(folder, 'rules.yml'), JSON.stringify({ groups }));
  writeFileSync(
    join(folder, 'test.yml'),
    JSON.stringify({ rule_files: ['rules.yml'], evaluation_interval: interval, tests }),
  );
  const { code, output } = await run(findProgram('promtool'), ['test', 'rules', 'test.yml'], { cwd: folder });
  return { code, output: output.trim() };
}

export const PASSED = { code: 0, output: expect.stringMatching(/SUCCESS$/) };

/** A check that a query gives exactly these values, by their labels, at a minute. */
export function gives(expr, minute, samples) {
  const exp_samples = Object.entries(samples).map(([labels, value]) => ({ labels, value }));
  return { expr, eval_time: `${minute}m`, exp_samples };
}
