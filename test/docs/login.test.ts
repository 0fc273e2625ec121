import { describe, expect, test, vi } from 'vitest';
import { begin, EXPRESS_VERSIONS, latch, send } from '../support/callers.ts';
import { instance, serve } from '../support/harness.ts';
import { recipe } from './pages.ts';

const RECIPE = recipe('A login').replace(/^import .*/, '');
const thirty = (each) => Promise.all(Array.from({ length: 30 }, (_, index) => each(index)));

describe.each(EXPRESS_VERSIONS)("the manual's login, on %s", (_version, express) => {
  async function site(checking) {
    const { resilience, clock } = instance();
    const app = express().set('trust proxy', 1);
    const checkPassword = vi.fn(async (_email, password) => (await checking) ?? password === 'right');
    new Function('resilience', 'app', 'express', 'checkPassword', RECIPE)(resilience, app, express, checkPassword);
    const url = `${await serve(app)}/login`;
    const form = (host) => ({
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded', 'x-forwarded-for': `203.0.113.${host}` },
    });
    const logIn = async (host, email, password = 'wrong') => {
      const { status, headers } = await send(url, {
        ...form(host),
        body: `${new URLSearchParams({ email, password })}`,
      });
      return headers.location ?? status;
    };
    return { resilience, clock, checkPassword, logIn, abandon: () => begin(url, form(1)) };
  }

  test.each([
    ['one address at many accounts', (index) => [1, `user${index}`]],
    ['many addresses at one account, however it is spelled', (index) => [index, `${' '.repeat(index)}Ann`]],
  ])('checks 10 of 30 parallel guesses from %s', async (_who, guess) => {
    const { logIn, checkPassword } = await site();
    await thirty((index) => logIn(...guess(index)));
    expect(checkPassword).toHaveBeenCalledTimes(10);
  });

  test('counts guesses whose sender hangs up before the answer', async () => {
    const checking = latch();
    const { logIn, abandon, checkPassword } = await site(checking);
    for (let guess = 1; guess <= 10; guess++) {
      const hangUp = abandon();
      await vi.waitFor(() => expect(checkPassword).toHaveBeenCalledTimes(guess), { interval: 2, timeout: 10_000 });
      hangUp();
    }
    checking.open();
    expect(await logIn(1, 'bob')).toBe(429);
  });

  test('counts no good login, and one between guesses earns none back', async () => {
    const { logIn } = await site();
    for (let guess = 0; guess < 10; guess++) {
      expect([await logIn(1, 'eve', 'right'), await logIn(1, `user${guess}`)]).toEqual(['/', '/login?failed']);
    }
    expect(await logIn(1, 'ann')).toBe(429);
  });

  test('locks nobody out for more good logins at once than the limit', async () => {
    const checking = latch();
    const { logIn } = await site(checking);
    const logins = Array.from({ length: 11 }, (_, index) => logIn(1, `user${index}`, 'right'));
    expect(await Promise.race(logins)).toBe(429);
    checking.open();
    await Promise.all(logins);
    expect(await logIn(1, 'user10', 'right')).toBe('/');
  });

  test('locks out an address that keeps trying a spent account, and lets its owner back after the window', async () => {
    const { logIn, clock } = await site();
    await thirty((index) => logIn(index + 2, 'ann'));
    await thirty(() => logIn(1, 'ann'));
    await clock.advance(300_000);
    expect([await logIn(1, 'bob', 'right'), await logIn(2, 'ann', 'right')]).toEqual([429, '/']);
  });

  test.each([
    ['/login', '/login?failed', 10],
    ['/LOGIN/', '/login', 10],
    ['/login', '/home', 30],
  ])('skipSuccessfulRequests, with a POST to %s sent on to %s, passes %i of 30', async (path, location, passed) => {
    const limit = instance().resilience.rateLimit({ name: 'login', limit: 10, skipSuccessfulRequests: true });
    const url = await serve(express().post('/login', limit, (_req, res) => res.redirect(location)));
    let redirects = 0;
    for (let guess = 0; guess < 30; guess++) redirects += (await send(url + path, { method: 'POST' })).status === 302;
    expect(redirects).toBe(passed);
  });
});
