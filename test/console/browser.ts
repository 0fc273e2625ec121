import express from 'express';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { fakeUpstream, instance, serve } from '../support/harness.ts';
import { findProgram } from '../support/programs.ts';

export const TOKEN = 'write-5f1c9a7e3b8d2046aa';
export const READ_TOKEN = 'read-0b7e4d2a9c61f385bb';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

let browser;

/** Starts one Chromium for the suite that calls it. */
export function useChromium() {
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findProgram('chromium'), args: FLAGS });
  });
  afterAll(() => browser?.close());
}

/** A service with both tokens and a client, on real time, as the browser is. `url` is where `ops()` is. */
export async function service(options = {}, clientOptions = {}) {
  const { resilience } = instance({ clock: undefined, controlToken: TOKEN, controlReadToken: READ_TOKEN, ...options });
  const upstream = await fakeUpstream();
  const shipping = resilience.client({ name: 'shipping', baseUrl: upstream.url, timeoutMs: 20_000, ...clientOptions });
  const url = await serve(express().use(resilience.ops()));
  const control = async (path, body) => {
    const init = { method: body ? 'POST' : 'GET', body: JSON.stringify(body) };
    const reply = await fetch(`${url}/control/${path}`, { ...init, headers: { authorization: `Bearer ${TOKEN}` } });
    expect(reply.status, await reply.clone().text()).toBe(200);
    return reply.json();
  };
  return { resilience, upstream, shipping, url, control };
}

/** Has the page ask for news now, as it does when its tab is shown again. */
export function refresh(page) {
  return page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
}

/** Opens a page. The test fails on a page error, a CSP violation, a request elsewhere or a token in a URL. */
export async function visit(address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  context.setDefaultTimeout(15_000);
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => {
    // Chromium logs every refused or failed request, which some tests bring about.
    if (message.type() === 'error' && !message.location().url.includes('/control/')) faults.push(message.text());
  });
  page.on('request', (request) => {
    const url = request.url();
    if (new URL(url).origin !== new URL(address).origin || url.includes(TOKEN)) faults.push(`Requested ${url}`);
  });
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => reportError(new Error(`CSP: ${event.violatedDirective}`))),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return page;
}

export async function offerToken(page, token) {
  await page.getByLabel('Token').fill(token);
  await page.getByRole('button', { name: 'Open the console' }).click();
}

export async function signIn(url, { token = TOKEN, ...options } = {}) {
  const page = await visit(`${url}/console`, options);
  await page.getByLabel('Your name').fill('on-call');
  await offerToken(page, token);
  await region(page, 'What is wrong').waitFor();
  return page;
}

export function region(page, name) {
  return page.getByRole('region', { name, exact: true });
}

export function problem(page, text) {
  return region(page, 'What is wrong').getByRole('listitem').filter({ hasText: text });
}

export function row(page, panel, text) {
  return region(page, panel).locator('tr, li').filter({ hasText: text });
}

/** The pointer moves away first, or a quick click where the last one was would count as a double click. */
export async function press(within, name) {
  const button = within.getByRole('button', { name, exact: typeof name === 'string' });
  await button.page().mouse.move(0, 0);
  await button.click();
}

export function shows(locator, text) {
  return expect.poll(() => locator.innerText(), { timeout: 15_000 }).toMatch(text);
}

/** Fills in the open dialog, confirms it, closes the result, and gives the result's text. */
export async function confirm(page, label, answers = {}) {
  const dialog = page.getByRole('dialog');
  for (const [name, value] of Object.entries(answers)) {
    const field = dialog.getByLabel(name);
    if (await field.evaluate(({ tagName }) => tagName === 'SELECT')) await field.selectOption({ label: value });
    else await field.fill(value);
  }
  await press(dialog, label);
  await dialog.getByRole('button', { name: 'Done' }).waitFor();
  const text = await dialog.innerText();
  await press(dialog, 'Done');
  await page.mouse.move(0, 0);
  return text;
}
