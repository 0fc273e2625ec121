import { expect, test } from 'vitest';
import { muruna } from '../control/support.ts';
import { describeWith } from '../support/programs.ts';
import { END } from './history.ts';
import { incident } from './incident.ts';

describeWith('prometheus', 'promtool')('muruna timeline', () => {
  test('it tells an incident in order, across services, and a gap in the scrapes ends nothing', async () => {
    const env = { PROMETHEUS_URL: `${await incident().serve()}/graph?g0.expr=up` };
    const { stdout, stderr } = await muruna(['timeline', '--since', '1h', '--until', new Date(END).toISOString()], env);
    expect(stderr).toBe('');
    expect(stdout).toMatchInlineSnapshot(`
      "From 2025-03-14T11:00:00Z to 2025-03-14T12:00:00Z. Times can be late by one scrape and 15s.

      | Time (UTC) | Service | What happened |
      | --- | --- | --- |
      | 2025-03-14 11:09:54 | \`eu/shop\` | Instance \`one\` restarted. |
      | 2025-03-14 11:10:00 | \`eu/shop\` | Version \`v2, Muruna 0.2.0, Node.js 20.19.0\` began to run. |
      | 2025-03-14 11:10:15 | \`eu/shop\` | Version \`v1, Muruna 0.2.0, Node.js 20.19.0\` no longer ran. |
      | 2025-03-14 11:12:00 | \`eu/shop\` | The breaker for \`shipping\` opened. |
      | 2025-03-14 11:13:00 | \\<b\\>\\|\\\`\\[x\\]\\(y\\)   | Alert \`MurunaAvailabilityBurn severity=page\` fired. |
      | 2025-03-14 11:18:00 | \`eu/shop\` | \`clients.shipping.timeoutMs\` was overridden. |
      | 2025-03-14 11:18:00 | \`eu/shop\` | \`clients.shipping.timeoutMs\` changed from \`2000\` to \`300\`. |
      | 2025-03-14 11:22:15 | \`eu/shop\` | No instance was scraped. |
      | 2025-03-14 11:30:00 | \`eu/shop\` | Scrapes resumed. |
      | 2025-03-14 11:39:54 | \`eu/shop\` | Instance \`one\` restarted. |
      | 2025-03-14 11:40:00 | \`eu/shop\` | Version \`v1, Muruna 0.2.0, Node.js 20.19.0\` began to run. |
      | 2025-03-14 11:40:15 | \`eu/shop\` | Version \`v2, Muruna 0.2.0, Node.js 20.19.0\` no longer ran. |
      | 2025-03-14 11:41:15 | \`eu/shop\` | The breaker for \`shipping\` was closed on every instance. |
      | 2025-03-14 11:42:00 | \`eu/shop\` | \`clients.shipping.timeoutMs\` changed from \`300\` to \`2000\`. |
      | 2025-03-14 11:42:15 | \`eu/shop\` | The override of \`clients.shipping.timeoutMs\` ended. |
      | 2025-03-14 11:44:15 | \\<b\\>\\|\\\`\\[x\\]\\(y\\)   | Alert \`MurunaAvailabilityBurn severity=page\` stopped firing. |
      | 2025-03-14 11:50:00 | \`eu/shop\` | The breaker for \`brief\` opened. |
      | 2025-03-14 11:50:15 | \`eu/shop\` | The breaker for \`brief\` was closed on every instance. |
      | 2025-03-14 11:55:00 | \`eu/shop\` | An override was set. Only the audit trail names it. |
      "
    `);
  }, 60_000);
});
