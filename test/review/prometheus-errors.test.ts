import express from 'express';
import { expect, test } from 'vitest';
import { muruna } from '../control/support.ts';
import { serve } from '../support/harness.ts';
import { freePort } from '../support/processes.ts';

const BASIC = Buffer.from('sam:hunter/2').toString('base64');
const answering = (handler) => () => serve(express().use(handler));
const echo = (req, res) =>
  res.status(422).json({ status: 'error', error: `\u001b ${req.headers.authorization} hunter/2` });

test.each([
  ['is down', async () => `http://127.0.0.1:${await freePort()}`, 3, /Cannot reach .*ECONNREFUSED/],
  ['stalls in its reply', answering((_req, res) => res.write('{')), 3, /did not answer within 2s/],
  ['is a web page', answering((_req, res) => res.send('<html>')), 3, /200, and not as Prometheus's API does/],
  ['is another API', answering((_req, res) => res.json({ status: 'success' })), 3, /not as Prometheus's API/],
  ['redirects', answering((_req, res) => res.redirect('/login')), 3, /answered 302/],
  ['wants other credentials', answering((_req, res) => res.sendStatus(401)), 4, /credentials are missing or wrong/],
  ['repeats the credentials', answering(echo), 1, /refused a query: +Basic \*\*\* \*\*\*/],
])('a Prometheus that %s gets a clear error with no secret', async (_, start, code, message) => {
  const url = `${(await start()).replace('//', '//sam:hunter%2F2@')}/hunter?token=hunter`;
  const result = await muruna(['review', '--prometheus', url, '--timeout', /within/.test(message) ? '2s' : '1m']);
  expect(result).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(new RegExp(`hunter|${BASIC}`));
});

test('a password that is not percent-encoded is refused, and not shown', async () => {
  const origin = await answering((_req, res) => res.end())();
  const { code, stderr } = await muruna(['timeline', '--prometheus', `${origin}/hunter@127.0.0.1`]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/percent-encoded/);
  expect(stderr).not.toContain('hunter');
});

test('PROMETHEUS_TOKEN is sent as a bearer token, and masked', async () => {
  const env = { PROMETHEUS_URL: await answering(echo)(), PROMETHEUS_TOKEN: 'hunter/2' };
  expect((await muruna(['timeline', '--json'], env)).stdout).toContain('Bearer *** ***');
});
