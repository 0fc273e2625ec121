import express from 'express';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../support/harness.ts';
import { controlled, READ_TOKEN, TOKEN } from './support.ts';

test.each(['', ' \n'])('an option of %j is unset, as Compose means it', async (blank) => {
  vi.stubEnv('MURUNA_TOKEN', TOKEN).stubEnv('MURUNA_READ_TOKEN', READ_TOKEN);
  onTestFinished(() => void vi.unstubAllEnvs());
  const names = ['redis', 'policyFile', 'controlToken', 'controlReadToken', 'correlationHeader'];

  const { resilience, status, api } = await controlled(Object.fromEntries(names.map((name) => [name, blank])));

  expect(await status()).toMatchObject({ redis: 'none', access: 'write', instances: [{ policyFile: null }] });
  expect((await api('status', undefined, READ_TOKEN)).body.access).toBe('read');
  const reply = await fetch(await serve(express().use(resilience.middleware())));
  expect(reply.headers.has('x-correlation-id')).toBe(true);
});

test('empty token variables leave the control API off', async () => {
  vi.stubEnv('MURUNA_TOKEN', '').stubEnv('MURUNA_READ_TOKEN', '');
  onTestFinished(() => void vi.unstubAllEnvs());

  const { api } = await controlled({ controlToken: undefined, controlReadToken: undefined });

  expect((await api('status', undefined, '')).status).toBe(404);
});
