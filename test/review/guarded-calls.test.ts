import { expect, test } from 'vitest';
import { muruna } from '../control/support.ts';
import { describeWith } from '../support/programs.ts';
import { END, History } from './history.ts';

describeWith('prometheus', 'promtool')('muruna review', () => {
  test('names a client whose guarded calls get no timeout, and not one that has since been given one', async () => {
    const history = new History(180, 5);
    const target = { job: 'shop', instance: 'a', service: 'shop' };
    for (const [name, until] of Object.entries({ untimed: Infinity, mended: 60 })) {
      const labels = { kind: 'client', name };
      const guarded = { ...labels, setting: 'guardedCalls', choice: 'no timeout' };
      history.gauge('muruna_setting', target, { ...labels, setting: 'timeoutMs' }, () => 2000);
      history.gauge('muruna_setting', target, guarded, (minute) => minute < until && 1);
    }
    history.gauge('muruna_draining', target, {}, () => 0);
    const until = new Date(END).toISOString();
    const { stdout } = await muruna([
      'review',
      '--prometheus',
      await history.serve(),
      '--until',
      until,
      '--since',
      '3h',
    ]);
    expect(stdout).toContain(
      'clients.untimed.timeoutMs is too loose. Guarded calls get a timeout only where one is set',
    );
    expect(stdout).not.toContain('clients.mended.timeoutMs is too loose');
  }, 60_000);
});
