import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EXPRESS_VERSIONS, ok, send } from '../support/callers.ts';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';

const fail = (_req, _res, next) => next(new Error('broken'));

describe.each(EXPRESS_VERSIONS)('route labels on %s', (version, express) => {
  const orders = (router = express.Router()) => router.get('/', ok).get('/orders/:id', ok).get('/fail/:id', fail);

  /** Gives a function from a request's target to its label. */
  async function labeller(mount) {
    const { resilience } = instance();
    const app = express().use(resilience.middleware());
    mount(app);
    const url = await serve(app.use((_error, _req, res, _next) => res.sendStatus(500)));
    return async (path) => (await Promise.all([nextEvent(resilience, 'request'), send(url, { path })]))[0].route;
  }

  test.each([
    ['a router', (app) => app.use('/shops/:shop', orders())],
    ['nested routers', (app) => app.use('/shops', express.Router().use('/:shop', orders()))],
    ['a mounted app', (app) => app.use('/shops/:shop', orders(express()))],
    ['a router in a mounted app', (app) => app.use('/shops', express().use('/:shop', orders()))],
    ['nested apps', (app) => app.use('/shops', express().use('/:shop', orders(express())))],
    ['an app in a router', (app) => app.use('/shops', express.Router().use('/:shop', orders(express())))],
    [
      'an app after its siblings',
      (app) => app.use(express()).use('/:a/:b', express()).use('/shops/:shop', orders(express())),
    ],
    [
      'a router called from a function',
      (app, router = orders()) => app.use('/shops/:shop', (...args) => router(...args)),
    ],
  ])('%s gives the whole template, in an error handler too', async (_case, mount) => {
    const label = await labeller(mount);
    expect(await label('/shops/7/orders/8?page=1')).toBe('/shops/:shop/orders/:id');
    expect(await label('/SHOPS/a%2Fb/orders/8/')).toBe('/shops/:shop/orders/:id');
    expect(await label('http://shop.example/shops/9/orders/8')).toBe('/shops/:shop/orders/:id');
    expect(await label('/shops/7/fail/8')).toBe('/shops/:shop/fail/:id');
    expect(await label('/shops/7')).toBe('/shops/:shop');
    expect(await label('/shops/7/nothing')).toBeUndefined();
    expect(await label('/shops/%E0/orders/8')).toBeUndefined();
  });

  test.each([
    ['the app', (app, handler) => app.use('/shops/:shop/graphql', handler)],
    ['a router', (app, handler) => app.use('/shops/:shop', express.Router().use('/graphql', handler))],
    ["a router's root", (app, handler) => app.use('/shops/:shop/graphql', express.Router().use(handler))],
    ['a mounted app', (app, handler) => app.use('/shops/:shop', express().use('/graphql', handler))],
  ])('a handler mounted with use() on %s has that path as its route, unless it finds nothing', async (_case, mount) => {
    const replies = {
      '/fail': fail,
      '/pass': (_req, _res, next) => next(),
      '/gone': (_req, res) => res.sendStatus(404),
    };
    const label = await labeller((app) =>
      mount(app, (req, res, next) => (replies[req.path] ?? ok)(req, res, next)).use(ok),
    );
    for (const rest of ['', '/a/b?c', '/fail'])
      expect(await label(`/shops/7/graphql${rest}`)).toBe('/shops/:shop/graphql');
    for (const rest of ['/pass', '/gone']) expect(await label(`/shops/7/graphql${rest}`)).toBeUndefined();
  });

  test('a router that is mounted twice is labelled by the mount that was used', async () => {
    const router = orders();
    const label = await labeller((app) => app.use(['/v1', '/v2'], router).use(router));
    for (const mount of ['/v1', '/v2', '', '/v1']) expect(await label(`${mount}/orders/1`)).toBe(`${mount}/orders/:id`);
  });

  test('a rewritten URL is labelled by where it went', async () => {
    const dropLocale = (req, _res, next) => {
      req.url = req.url.slice('/en'.length);
      next();
    };
    const label = await labeller((app) => app.use(dropLocale).use('/api', orders()));
    expect(await label('/en/api/orders/1')).toBe('/api/orders/:id');
  });

  test.each([
    ['a regular expression', /^\/t\d+/, ['/t1', '/t22']],
    ['a regular expression with a group', /^\/t\/([a-z]{3})/, ['/t/abc', '/t/ttt']],
    ['part of a segment', '/t-:id/rows', ['/t-1/rows', '/t-r/rows', '/t-t/rows']],
    ['two parameters in a segment', '/:from-:to/maps', ['/a-b/maps', '/m-p/maps']],
    ['a wildcard', version === 'Express 4' ? '/files/*/at' : '/files/*path/at', ['/files/a/at', '/files/b/files/c/at']],
  ])('a mount that is %s has one label', async (_case, mount, texts) => {
    const label = await labeller((app) => app.use(mount, orders()));
    const labels = new Set();
    for (const text of texts) labels.add(await label(`${text}/orders/1`));
    expect([...labels]).toEqual([expect.stringMatching(/.\/orders\/:id$/)]);
  });

  test('no value of a parameter changes the label', async () => {
    const label = await labeller((app) => app.use('/v1/:org/shops/:shop/api', orders()));
    const lookalike = fc.constantFrom('v1', '1', 'shops', 's', 'api', 'API', ':org', '*', 'a/b', '/', '%', 'shops/api');
    const value = fc.oneof(lookalike, fc.string({ unit: 'binary', minLength: 1 })).map(encodeURIComponent);
    await fc.assert(
      fc.asyncProperty(value, value, async (org, shop) => {
        expect(await label(`/v1/${org}/shops/${shop}/api/orders/1`)).toBe('/v1/:org/shops/:shop/api/orders/:id');
      }),
      { numRuns: 200 },
    );
  });

  test('unmatched paths share one label, and so do unknown methods', async () => {
    const { resilience } = instance();
    const url = await serve(express().use(resilience.middleware()));
    for (const method of ['PURGE', 'LINK']) await send(`${url}/${method}`, { method });
    const labels = { http_request_method: '_OTHER', http_route: 'unmatched' };
    expect(await metric(resilience, 'http_server_request_duration_seconds_count', labels)).toBe(2);
  });

  test('middleware() on a single route labels it, and leaves req.route as Express set it', async () => {
    const { resilience, logs } = instance();
    const router = express.Router().get('/:id', resilience.middleware(), (req, res) => res.send(req.route.path));
    expect((await send(`${await serve(express().use('/:shop', router))}/a/b`)).body).toBe('/:id');
    expect(logs).toMatchObject([{ route: '/:shop/:id' }]);
  });
});
