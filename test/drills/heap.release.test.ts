import { expect, test } from 'vitest';
import { run, scratchFolder } from '../support/processes.ts';
import { describeWith } from '../support/programs.ts';
import { gives, PASSED, promtool, series } from './promtool.ts';

const LEAK = new URL('leak.mjs', import.meta.url).pathname;
const MIB = 2 ** 20;

async function heapLimit(flags, NODE_OPTIONS) {
  const script = `const { registry } = require('muruna').createResilience({ service: 'x' });
    registry.getSingleMetric('muruna_heap_limit_bytes').get().then(({ values }) => console.log('' + values[0].value));`;
  return Number((await run(process.execPath, [...flags, '-e', script], { env: { NODE_OPTIONS } })).output);
}

test.each([
  [['--max-old-space-size=256'], ''],
  [[], '--max_old_space_size=256'],
  [['--max-old-space-size=256'], '--max-old-space-size=512'],
])('the limit is what can be kept, with the flags %j and NODE_OPTIONS %j', async (flags, options) => {
  expect(await heapLimit(flags, options)).toBe(256 * MIB);
});

describeWith('promtool')('with promtool', { timeout: 120_000 }, () => {
  test("a real leak's readings, a minute apart, fire the alert ten minutes before it dies and not in its first third", async () => {
    const { code, output } = await run(process.execPath, ['--max-old-space-size=256', LEAK], { cwd: scratchFolder() });
    const readings = [...output.matchAll(/^heap (\d+) (\d+)$/gm)];
    const gauge = (key, column) =>
      series(
        key,
        {},
        readings.map((reading) => [1, Number(reading[column])]),
      );
    const firing = 'count(ALERTS{resource="heap", alertstate="firing"})';
    const checks = [
      gives(firing, Math.round(readings.length / 3), {}),
      gives(firing, readings.length - 10, { '{}': 1 }),
    ];

    expect([code, output]).toEqual(['SIGABRT', expect.stringContaining('heap out of memory')]);
    const input = [gauge('heapUsed', 1), gauge('heapLimit', 2)];
    expect(await promtool(input, { promql_expr_test: checks }, { only: 'MurunaProcessSaturated' })).toEqual(PASSED);
  });
});
