import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Endpoints, nameOfTemplate } from './endpoints.ts';

const get = (endpoints, path) => endpoints.targetOf({ method: 'GET', path }, undefined);

test.each([
  ['/', 'GET /'],
  ['/v1/customers/cus_NffrFeUfNV2Hib/sources', 'GET /v1/customers/:id/sources'],
  ['/orders/42?token=secret', 'GET /orders/:id'],
  ['/track/0b6f3a52-7c0e-4f6e-9a57-1d2f3c4b5a69/', 'GET /track/:id/'],
  ['/v1beta2/users/ann%40example.com/payment-methods', 'GET /v1beta2/users/:id/payment-methods'],
  ['/hooks/XoXbQRsTuVwXyZaBcD', 'GET /hooks/:id'],
  ['/api/chat.postMessage', 'GET /api/chat.postMessage'],
])('%s is a call to %s', (path, endpoint) => {
  expect(get(new Endpoints(), path).endpoint).toBe(endpoint);
});

test('a place that holds many words is learnt to be variable, and a frequent word there stays apart', () => {
  const endpoints = new Endpoints();
  for (const letter of 'abcdefghijklmnopqrst')
    for (const name of ['me', `user-${letter}`]) get(endpoints, `/users/${name}/repos`);
  const shapes = ['user-a', 'zoe', 'me'].map((name) => get(endpoints, `/users/${name}/repos`).endpoint);
  expect(shapes).toEqual(['GET /users/:id/repos', 'GET /users/:id/repos', 'GET /users/me/repos']);
});

test('calls are the same item only if their URL and body are the same', () => {
  const endpoints = new Endpoints();
  const request = fc.record({
    method: fc.constant('POST'),
    path: fc.webPath().map((path) => `/a/1${path}`),
    body: fc.option(fc.string(), { nil: undefined }),
  });
  const itemOf = (given) => endpoints.targetOf(given, 'named').item;
  fc.assert(
    fc.property(request, request, (a, b) => {
      expect(itemOf({ ...a })).toBe(itemOf(a));
      expect(itemOf(a) === itemOf(b)).toBe(a.path === b.path && a.body === b.body);
    }),
  );
});

test.each([
  ['/track/:id', 'GET /track/:id'],
  ['shops/:shop/orders/:order?expand=1', 'GET /shops/:shop/orders/:order'],
  ['/bot123:secret/chats/:chat', 'GET /:id/chats/:chat'],
])('the template %s is named %s', (template, name) => {
  expect(nameOfTemplate('GET', template)).toBe(name);
});
