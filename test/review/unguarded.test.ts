import { expect, test } from 'vitest';
import { muruna } from '../control/support.ts';
import { instance } from '../support/harness.ts';
import { describeWith } from '../support/programs.ts';
import { END, History } from './history.ts';

const DAY = 1440;

describeWith('prometheus', 'promtool')('muruna review, on a service with no clients', () => {
  test('it suggests a client for each unguarded host that is busy or fails, and is still called', async () => {
    const history = new History(3 * DAY, 10);
    const target = { job: 'shop', instance: 'a' };
    const calls = (host, result, perMinuteAt) =>
      history.counter('muruna_watched_calls_total', target, { host, result }, perMinuteAt);
    history.gauge('muruna_draining', target, {}, () => 0);
    calls('api.example.com', 'success', () => 5);
    calls('10.0.0.7:8080', 'failure', () => 0.02);
    calls('rare.example.com', 'success', () => 0.02);
    calls('guarded-since.example.com', 'success', (minute) => (minute < DAY ? 50 : 0));
    calls('other', 'failure', () => 5);
    const args = ['review', '--prometheus', await history.serve(), '--until', new Date(END).toISOString()];

    const [{ unguarded }] = JSON.parse((await muruna([...args, '--json'])).stdout).services;
    expect(unguarded.map(({ client }) => client.baseUrl)).toEqual(['http://10.0.0.7:8080', 'https://api.example.com']);
    for (const { client } of unguarded) instance().resilience.client(client);
    expect((await muruna(args)).stdout).toContain(
      'resilience.client({ name: "api-example-com", baseUrl: "https://api.example.com" });',
    );
  }, 60_000);
});
