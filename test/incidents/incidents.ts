/**
 * To add an incident, add an entry:
 *
 * - `begin(stage)` does the harm. It ends by `stage.mend()`, `muruna undo --all` and the entry's own `end(stage)`, if any.
 * - `cause` lists what the first problem's title must say, and `innocent` what no problem's title may say.
 * - `cure` matches the one change that status must suggest. Without it, status must suggest none.
 * - `traffic` adds requests a second by path, and `burst` sends a path's so many at once.
 * - `patienceMs` is how long a good reply may take: 1 s, unless given. Callers hang up after `callersLeaveMs`.
 * - `versions`, `shed`, `limit`, `clients`, `hasDatabase`, `hasReplicas` and `namesDependencies` set the fleet up.
 *
 * `cause`, `innocent` and `cure` may be functions of the stage. See stage.ts for a stage, and shop.mjs for the routes.
 */
const answers = (name, answer) => (stage) => {
  stage.upstreams[name].answer = typeof answer === 'function' ? answer : () => answer;
};
const routes = (faults) => (stage) => stage.routes(faults);
const second = ({ shops }) => shops[1].name;

/** Allows so many calls in each second. */
function quota(limit) {
  let times = [];
  return () => {
    times = times.filter((at) => at > Date.now() - 1000);
    return times.length < limit && times.push(Date.now()) ? {} : { status: 429 };
  };
}

const SMALL_SHOP = { shed: { maxConcurrency: 4 }, traffic: { '/search': 2 } };

export const INCIDENTS = {
  'one route throws': {
    traffic: { '/search': 4 },
    begin: routes({ '/search': { throws: 'TypeError' } }),
    cause: ['GET /search', 'TypeError'],
  },
  'a quiet route fails every request': {
    traffic: { '/products': 30, '/report': 0.7 },
    begin: routes({ '/report': { status: 500 } }),
    cause: ['GET /report'],
  },
  'one operation fails inside a 200': {
    traffic: { '/graphql?operation=GetCart': 4, '/graphql?operation=GetUser': 4 },
    begin: routes({ GetCart: { marksFailed: 'RangeError' } }),
    cause: ['GetCart', 'RangeError'],
    innocent: ['GetUser'],
  },
  'a route with a fifth of the traffic slows to 3 s': {
    traffic: { '/search': 2.5 },
    begin: routes({ '/search': { delayMs: 3000 } }),
    cause: ['GET /search', /slow/],
  },
  'a route hangs, and its callers leave': {
    traffic: { '/search': 4 },
    callersLeaveMs: 3000,
    begin: routes({ '/search': { hangs: true } }),
    cause: ['GET /search', /hang/],
  },
  'a route blocks the event loop half the time': {
    traffic: { '/report': 2 },
    patienceMs: 150,
    begin: routes({ '/report': { blockMs: 500 } }),
    cause: ['GET /report', 'event loop'],
    cure: /^route off 'GET \/report'$/,
  },
  'the heap is nearly full': {
    begin: ({ shops }) => shops[1].stage({ heapMb: 180 }),
    cause: (stage) => ['heap', second(stage)],
  },
  'a bad deploy on one instance': {
    versions: ['1.4.0', '1.5.0'],
    begin: ({ shops }) => shops[1].stage({ routes: { '/products': { throws: 'ReferenceError' } } }),
    cause: (stage) => [second(stage), '1.5.0'],
    innocent: ({ shops }) => [shops[0].name, '1.4.0'],
    cure: (stage) => new RegExp(`^drain \\S*${second(stage)}\\w+$`),
  },
  'one instance is slow': {
    begin: ({ shops }) => shops[1].stage({ routes: { '*': { delayMs: 2000 } } }),
    cause: (stage) => [second(stage), /slow/],
    innocent: ({ shops }) => [shops[0].name, '1.4.0'],
    cure: (stage) => new RegExp(`^drain \\S*${second(stage)}\\w+$`),
  },
  'an instance dies while Redis restarts empty': {
    async begin({ redis, shops }) {
      await redis.kill();
      await shops[1].stop();
      await redis.start();
    },
    end: (stage) => stage.startShop(),
    cause: (stage) => [second(stage)],
  },
  'Redis is lost, and a limit refuses everyone': {
    limit: { onStoreFailure: 'refuse' },
    begin: ({ redis }) => redis.kill(),
    end: ({ redis }) => redis.start(),
    cause: ['Redis'],
    cure: /^set limits.api.onStoreFailure=local$/,
  },
  'a dependency is down': {
    begin: answers('stock', { status: 503 }),
    cause: ['stock'],
  },
  'a dependency with a long timeout hangs': {
    traffic: { '/quote': 4 },
    begin: answers('shipping', { hangs: true }),
    cause: ['shipping', /hang/],
    cure: /^breaker open clients.shipping$/,
  },
  'a dependency slows to 4 s': {
    traffic: { '/track': 4 },
    begin: answers('shipping', { delayMs: 4000 }),
    cause: ['shipping', /slow/],
  },
  'one endpoint fails a third of its calls': {
    traffic: { '/shelves': 6 },
    clients: { stock: { retry: false } },
    begin(stage) {
      let turn = 0;
      stage.upstreams.stock.answer = ({ url }) => (url === '/shelves' && turn++ % 3 === 0 ? { status: 500 } : {});
    },
    cause: ['stock', 'GET /shelves'],
    innocent: ['/items'],
  },
  'one endpoint hangs': {
    traffic: { '/quote': 4, '/track': 4 },
    begin: answers('shipping', ({ url }) => ({ hangs: url === '/quote' })),
    cause: ['shipping', 'GET /quote'],
    innocent: ['/track'],
    cure: /^breaker open clients.shipping --endpoint 'GET \/quote'$/,
  },
  'one of two replicas fails': {
    hasReplicas: true,
    traffic: { '/stock/:id': 12 },
    clients: { stock: { retry: false } },
    begin: answers('stock2', { status: 500 }),
    cause: ({ upstreams }) => ['stock', upstreams.stock2.host],
    innocent: ({ upstreams }) => [upstreams.stock.host],
  },
  'a dependency rejects our credentials': {
    begin: answers('stock', { status: 401 }),
    cause: ['stock', 'credentials'],
  },
  'a third party answers 429 to half the calls': {
    traffic: { '/offers': 4 },
    burst: { '/offers': 16 },
    patienceMs: 3500,
    begin: answers('partner', quota(8)),
    cause: ['partner', 'quota'],
    cure: /^set clients.partner.pace.limit=\d+ clients.partner.pace.windowMs=\d+$/,
  },
  "a dependency's own dependency is down": {
    namesDependencies: true,
    traffic: { '/price': 4 },
    begin: answers('tax', { status: 503 }),
    cause: ['pricing', 'tax'],
  },
  'an unguarded host fails': {
    traffic: { '/rates': 4 },
    begin: answers('rates', { status: 502 }),
    cause: ({ upstreams }) => [upstreams.rates.host],
  },
  'an unguarded host hangs': {
    traffic: { '/rates': 4 },
    begin: answers('rates', { hangs: true }),
    cause: ({ upstreams }) => [upstreams.rates.host, /hang/],
  },
  'a slow query fills the pool': {
    hasDatabase: true,
    traffic: { '/orders': 8, '/report': 3 },
    patienceMs: 400,
    begin: routes({ '/report': { queryMs: 3000 } }),
    cause: ['pool', 'GET /report'],
    innocent: ['/orders'],
    cure: /^route off 'GET \/report'$/,
  },
  'one caller floods': {
    ...SMALL_SHOP,
    async begin(stage) {
      await stage.routes({ '/search': { delayMs: 400 } });
      stage.flood('/search', 50, 'scraper');
    },
    cause: [/One caller, key:/],
    cure: /^limit limits.api 0 --client key:\S+$/,
  },
  'many callers flood': {
    ...SMALL_SHOP,
    async begin(stage) {
      await stage.routes({ '/search': { delayMs: 400 } });
      stage.flood('/search', 50);
    },
    cause: [/Overload/],
    innocent: ['One caller'],
  },
  'a limit was lowered by mistake': {
    begin: (stage) => stage.run('limit api 1'),
    cause: ['api', 'override'],
    cure: /^undo \w+$/,
  },
  'an injected fault was forgotten': {
    begin: (stage) => stage.run('fault error stock --status 500'),
    cause: ['stock', 'fault'],
    cure: /^fault off clients.stock$/,
  },
};
