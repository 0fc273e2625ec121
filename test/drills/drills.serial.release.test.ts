import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ALERTS } from '../../dashboards/src/rules/groups.ts';
import { Narrator } from '../../demo/src/rig/narrator.ts';
import { describeWith } from '../support/programs.ts';
import { DRILLS, SHOP_DRILLS } from './drills.ts';
import { dashboardQueries } from './panel-queries.ts';
import { startRig } from './rig.ts';
import { runDrill } from './run-drill.ts';
import { blocksIn } from './runbook.ts';
import { IS_MACHINE_BUSY } from './speed.ts';
import { STORE_DRILLS } from './store-drills.ts';
import { eventually } from './waiting.ts';

/** Keeps the story for a failure's message. */
class QuietNarrator extends Narrator {
  story = '';

  scene(title) {
    this.say(`\n${title}`);
  }

  say(text) {
    this.story += `${text}\n`;
  }
}

test('every alert that pages has a drill', () => {
  const isDrilled = ({ name, labels = {} }) =>
    Object.values(DRILLS).some(
      (drill) =>
        drill.alert === name &&
        Object.entries({ ...labels, severity: 'page' }).every(([label, value]) => drill.labels[label] === value),
    );
  expect(ALERTS.filter((alert) => alert.severity === 'page' && !isDrilled(alert))).toEqual([]);
});

// The tests share one shop and one Prometheus, in order: the last ones read what the drills left in it.
describeWith('prometheus', 'redis-server')('on the demo shop, scraped by Prometheus', { timeout: 300_000 }, () => {
  let rig;
  beforeAll(async () => {
    rig = await startRig(DRILLS);
  });
  afterAll(() => rig?.close());

  /** The values that a query has had, in the series that have all these labels. */
  async function values({ query, labels = [] }) {
    return (await rig.prometheus.history(query))
      .filter(({ metric }) => labels.every((label) => label in metric))
      .flatMap((series) => series.values.map(([, value]) => Number(value)))
      .filter(Number.isFinite);
  }

  async function withoutData(queries) {
    const found = await Promise.all(queries.map(values));
    return queries.filter((_, index) => found[index].length === 0);
  }

  async function drill(name) {
    const narrator = new QuietNarrator();
    await runDrill(DRILLS[name], await rig.forDrill(name), narrator).catch((error) =>
      narrator.surprises.push(error.message),
    );
    expect(narrator.surprises, narrator.story).toEqual([]);
  }

  test.each(Object.keys(SHOP_DRILLS))('the runbook gets us through the drill %s', drill);

  test('what no drill uses also moves its panel: faults, hedges, pace, deadlines, denied retries and draining', async () => {
    const rises = async (...titles) => {
      for (const title of titles) {
        const panel = dashboardQueries(rig.monitoring).findLast((query) => query.title === title);
        expect(await eventually(async () => (await values(panel)).some((value) => value > 0)), title).toBe(true);
      }
    };
    const change = async (commands) => expect(await rig.shell(commands)).toMatchObject({ code: 0 });

    await change(`muruna set 'clients.shipping.pace={"limit":500,"windowMs":1000}' clients.shipping.hedge.afterMs=20
      muruna fault latency shipping --latency 100ms --share 30%`);
    await rises('Injected faults', 'Hedges', 'Pace');
    await change('muruna set clients.shipping.deadlineMs=50; muruna fault error shipping --share 30%');
    await rises('Denied retries', 'Timeouts and deadlines');
    await change('muruna breaker open shipping --endpoint "GET /estimate"');
    await rises('Endpoints cut off');
    await change('muruna undo --all');

    const { resilience, app } = rig.shop.checkouts[1];
    const stopped = resilience.gracefulShutdown(app.listen(0, '127.0.0.1'), { delayMs: 3000, signals: [] })();
    await rises('Draining');
    await stopped;
  });

  (IS_MACHINE_BUSY ? test : test.concurrent).each(Object.keys(STORE_DRILLS))(
    'the runbook gets us through the drill %s',
    drill,
  );

  test('every query of every panel, annotation and variable has returned data, with the labels of its legend', async () => {
    const queries = dashboardQueries(rig.monitoring);
    expect(queries.length).toBeGreaterThan(70);
    expect(await withoutData(queries)).toEqual([]);
  });

  test('every query of every runbook has returned data', async () => {
    const queries = readdirSync(rig.runbooks).flatMap((title) =>
      blocksIn(readFileSync(join(rig.runbooks, title), 'utf8'), 'promql').map((query) => ({ title, query })),
    );
    expect(queries.length).toBeGreaterThan(70);
    expect(await withoutData(queries)).toEqual([]);
  });

  test('Prometheus evaluated every rule without an error', async () => {
    const rules = (await rig.prometheus.ask('rules')).groups.flatMap((group) => group.rules);
    expect(rules.length).toBeGreaterThan(0);
    expect(rules.filter(({ health }) => health !== 'ok')).toEqual([]);
  });
});
