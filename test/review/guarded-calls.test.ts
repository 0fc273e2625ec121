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

  test('review and timeline show what guarded calls got, and a shutdown comes before its restart', async () => {
    const history = new History(60, 0.25);
    const gauge = (name, labels, valueAt) => history.gauge(name, { job: 'shop', instance: 'a' }, labels, valueAt);
    const setting = (setting, valueAt, more) =>
      gauge('muruna_setting', { kind: 'client', name: 'tax', setting, ...more }, valueAt);
    const isSet = (minute) => minute >= 10 && minute < 20;
    setting('timeoutMs', (minute) => (isSet(minute) ? 500 : 2000));
    setting('deadlineMs', () => 10_000);
    setting('retry.attempts', () => 3);
    setting('guardedCalls', (minute) => !isSet(minute), { choice: 'no timeout' });
    setting('guardedCalls.retry', () => 1, { choice: 'off' });
    gauge('muruna_draining', {}, (minute) => +(minute === 30));
    gauge('process_start_time_seconds', {}, (minute) => history.start / 1000 + (minute <= 30 ? -99 : 1795));
    const range = ['--prometheus', await history.serve(), '--until', new Date(END).toISOString(), '--since', '1h'];

    const timeline = (await muruna(['timeline', ...range])).stdout;
    const review = (await muruna(['review', ...range])).stdout;

    expect(timeline).toMatch(/from `unset` to `500`.*from `500` to `unset`.*shut down.*restarted/s);
    expect(review).toMatch(/deadlineMs .*no usable samples +10000 \(not for guarded calls\)/);
    expect(review).toMatch(/retry .* 3 \(not for guarded calls\)/);
  }, 60_000);
});
