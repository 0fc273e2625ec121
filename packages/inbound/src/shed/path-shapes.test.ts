import { expect, test } from 'vitest';
import { PathShapes } from './path-shapes.ts';

const shapes = new PathShapes();
for (const template of ['/users/:id', '/users/me', '/users/:id/orders', '/files/*rest', '/'])
  shapes.learn('GET', template);
const find = (request) => shapes.find(...request.split(' '));

test.each([
  ['GET /users/1', 'HEAD /USERS/secret/'],
  ['GET /users/1/orders', 'GET /users/me/orders'],
  ['GET /files/a', 'GET /files/a/b/c'],
])('%s and %s reach one route', (one, other) => {
  expect(find(one)).toBe(find(other));
  expect(find(one)).not.toBe(shapes.unknown);
});

test('each route has its own shape, and all other requests share one', () => {
  expect(new Set(['GET /users/1', 'GET /users/me', 'GET /users/1/orders', 'GET /'].map(find)).size).toBe(4);
  for (const request of ['POST /users/1', 'GET /users', 'GET /users/1/x']) expect(find(request)).toBe(shapes.unknown);
});

test('learns no more than its cap', () => {
  const many = new PathShapes();
  for (let route = 0; route < 10_000; route++) many.learn('GET', `/${route}`);
  expect(many.find('GET', '/9998')).not.toBe(many.unknown);
  expect(many.find('GET', '/9999')).toBe(many.unknown);
});
