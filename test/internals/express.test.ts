// What route templates and the exchange rely on that Express does not document. docs/architecture.md says where and why.
import express5 from 'express';
import express4 from 'express4';
import { describe, expect, test } from 'vitest';
import { serve } from '../support/harness.ts';

describe.each([
  [4, express4, '_router'],
  [5, express5, 'router'],
])('Express %i', (major, express, routerKey) => {
  const lastLayer = (app) => app[routerKey].stack.at(-1);

  test(`keeps its layers in app.${routerKey}.stack, and has lazyrouter only in version 4`, () => {
    const router = express.Router().get('/orders', () => {});
    const app = express().use('/shops', router);
    expect('lazyrouter' in app).toBe(major === 4);
    expect(lastLayer(app).route).toBeUndefined();
    expect(lastLayer(app).handle.stack.map(({ route }) => route.path)).toEqual(['/orders']);
    expect(lastLayer(app).regexp instanceof RegExp).toBe(major === 4);
  });

  test("a layer's match gives the text and the parameters, and leaves the layer alone when run on a stand-in", () => {
    const layer = lastLayer(express().use('/shops/:shop', express.Router()));
    const before = { ...layer };
    const standIn = Object.create(layer);
    const result = standIn.match('/shops/7/orders');
    const { path, params, pattern = '/shops/:shop' } = result === true ? standIn : result;
    expect([path, { ...params }, pattern]).toEqual(['/shops/7', { shop: '7' }, '/shops/:shop']);
    expect({ ...layer }).toEqual(before);
    expect(Object.create(layer).match('/other')).toBeFalsy();
  });

  test("a router calls each layer through two methods of one prototype, and they call the layer's handle", () => {
    const layer = lastLayer(express().use(() => {}));
    const inRoute = lastLayer(express().get('/', () => {})).route.stack[0];
    const [onRequest, onError] = major === 4 ? ['handle_request', 'handle_error'] : ['handleRequest', 'handleError'];
    expect(Object.getPrototypeOf(inRoute)).toBe(Object.getPrototypeOf(layer));
    const seen = [];
    const next = (error) => seen.push(error);
    Object.create(layer, { handle: { value: (_req, _res, pass) => pass('stand-in') } })[onRequest]({}, {}, next);
    layer[onError]('error', {}, {}, next);
    expect(seen).toEqual(['stand-in', 'error']);
  });

  test('a mounted application is a layer called mounted_app, and knows its parent', () => {
    const inner = express();
    const outer = express().use('/admin', inner);
    expect(lastLayer(outer).name).toBe('mounted_app');
    expect(inner.parent).toBe(outer);
  });

  test("assigns req.route while req.baseUrl and req.app are the route's own", async () => {
    const inner = express().get('/orders', (_req, res) => res.end());
    let seen;
    const outer = express().use((req, _res, next) => {
      const set = (route) => (seen = [route.path, req.baseUrl, req.app === inner]);
      Object.defineProperty(req, 'route', { set });
      next();
    });
    await fetch(`${await serve(outer.use('/shops/:shop', inner))}/shops/7/orders`);
    expect(seen).toEqual(['/orders', '/shops/7', true]);
  });
});
