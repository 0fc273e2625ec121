import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { findProgram } from '../../scripts/system-programs.mjs';
import { freePort, scratchFolder, start } from '../support/processes.ts';
import { SPEED } from './speed.ts';

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

function scaleTime(time) {
  return `${(Number.parseInt(time, 10) * UNIT_MS[time.at(-1)]) / SPEED}ms`;
}

/** Scales every range, subquery and offset. */
export function scaleQuery(query) {
  return query.replace(/(?<=[[:])\d+[smhd](?=[\]:])|(?<=offset )\d+[smhd]/g, scaleTime);
}

function scaleRules(text) {
  const groups = parse(text).groups.map(({ name, rules }) => ({
    name,
    rules: rules.map((rule) => ({ ...rule, expr: scaleQuery(rule.expr), for: rule.for && scaleTime(rule.for) })),
  }));
  return { groups };
}

/** Starts a Prometheus that runs `rules` against `targets`, each an ops URL and its labels. */
export async function startPrometheus(rules, targets) {
  const program = findProgram('prometheus');
  if (!program) throw new Error('This needs prometheus. On Debian or Ubuntu: sudo apt-get install prometheus');
  const folder = scratchFolder();
  const address = `127.0.0.1:${await freePort()}`;
  const config = {
    global: { scrape_interval: scaleTime('30s'), evaluation_interval: scaleTime('30s') },
    rule_files: ['rules.yml'],
    scrape_configs: [
      { job_name: 'all', static_configs: targets.map(([url, labels]) => ({ targets: [new URL(url).host], labels })) },
    ],
  };
  writeFileSync(join(folder, 'rules.yml'), JSON.stringify(scaleRules(rules)));
  writeFileSync(join(folder, 'config.yml'), JSON.stringify(config));
  const flags = ['--config.file=config.yml', '--storage.tsdb.path=data', `--web.listen-address=${address}`];
  const server = start(program, flags, { cwd: folder });
  await server.waitFor(/ready to receive web requests/);
  const startedAt = Date.now() / 1000;

  async function ask(path, parameters = {}) {
    const reply = await (await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(parameters)}`)).json();
    if (reply.status !== 'success') throw new Error(`Prometheus refused ${parameters.query ?? path}: ${reply.error}`);
    return reply.data;
  }
  return {
    url: `http://${address}`,
    ask,
    query: async (query) => (await ask('query', { query: scaleQuery(query) })).result,
    /** The query's results at each second since Prometheus started. */
    history: async (query) =>
      (await ask('query_range', { query: scaleQuery(query), start: startedAt, end: Date.now() / 1000, step: 1 }))
        .result,
    /** Those pending and those firing. */
    alerts: async () => (await ask('alerts')).alerts,
    stop: () => server.stop(),
  };
}
