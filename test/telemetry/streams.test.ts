import { once } from 'node:events';
import { get } from 'node:http';
import { requestSignal } from 'muruna';
import { expect, test } from 'vitest';
import { instance, metric, nextEvent } from '../support/harness.ts';
import { serveRoutes } from './support.ts';

const ENDINGS = {
  'its handler ends it': ({ res }) => res.end(),
  'its reader closes it': ({ caller }) => caller.destroy(),
  'its reader resets it': ({ caller }) => caller.socket.resetAndDestroy(),
  'its source fails': ({ res }) => res.destroy(new Error('feed lost')),
  'the server cuts it': ({ res }) => res.socket.destroy(),
};

test.each([
  ['text/event-stream', 'its handler ends it', 'completed', 0],
  ['text/event-stream; charset=utf-8', 'its reader closes it', 'completed', 0],
  ['text/event-stream', 'its reader resets it', 'completed', 0],
  ['text/event-stream', 'its source fails', 'errored', 0],
  ['text/event-stream', 'the server cuts it', 'aborted', 0],
  ['application/x-ndjson', 'its handler ends it', 'completed', 0],
  ['application/x-ndjson', 'its reader closes it', 'aborted', 0],
  ['text/html', 'its reader closes it', 'aborted', 60],
])('%s, when %s, is %s with %i s of latency', async (type, ending, word, seconds) => {
  const { resilience, logs, clock } = instance();
  const open = {};
  const { url } = await serveRoutes(resilience, (app) =>
    app.get('/', (_req, res) => {
      Object.assign(open, { res, signal: requestSignal() });
      res.writeHead(200, { 'Content-Type': type }).write('data: 1\n\n');
    }),
  );
  open.caller = get(url, { agent: false }).on('error', () => undefined);
  const [reply] = await once(open.caller, 'response');
  reply.on('error', () => undefined).resume();
  await clock.advance(60_000);
  await Promise.all([nextEvent(resilience, 'request'), ENDINGS[ending](open)]);

  expect(logs).toMatchObject([{ msg: `request ${word}`, responseTime: 60_000 }]);
  expect(open.signal.aborted).toBe(ending !== 'its handler ends it');
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'aborted' })).toBe(word === 'aborted' ? 1 : 0);
  expect(await metric(resilience, 'muruna_requests_total', { outcome: 'error' })).toBe(word === 'errored' ? 1 : 0);
  expect(await metric(resilience, 'muruna_served_duration_seconds_sum')).toBe(seconds);
  expect(await metric(resilience, 'http_server_request_duration_seconds_sum')).toBe(60);
});
