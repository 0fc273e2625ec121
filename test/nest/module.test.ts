import { Controller, Get, Module, Post } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { Test } from '@nestjs/testing';
import { Idempotent, InjectClient, MurunaModule, RateLimit, RESILIENCE, SkipRateLimit, Transaction } from 'muruna/nest';
import { ManualClock } from 'muruna/testing';
import request from 'supertest';
import { expect, onTestFinished, test, vi } from 'vitest';
import { latch, send } from '../support/callers.ts';
import { fakeUpstream, nextEvent } from '../support/harness.ts';
import { byUser, createApp, nestApp } from './support.ts';

const QUIET = { service: 'test', logLevel: 'silent' };
const root = (options = {}) => MurunaModule.forRoot({ ...QUIET, ...options });

test('settings come from other providers, in a testing module', async () => {
  const upstream = await fakeUpstream();
  @Module({ providers: [{ provide: 'config', useValue: { limit: 1, url: upstream.url } }], exports: ['config'] })
  class Config {}
  @Controller()
  class Api {
    constructor(@InjectClient('shipping') private shipping) {}
    @Get() @RateLimit('api') async quote() {
      await this.shipping.get('/quote');
    }
  }
  @Module({ controllers: [Api] })
  class Feature {}
  const fromConfig = { imports: [Config], inject: ['config'] };
  const imports = [
    MurunaModule.forRootAsync({
      ...fromConfig,
      useFactory: async ({ limit }) => ({ ...QUIET, shed: { name: 'all' }, rateLimits: [{ name: 'api', limit }] }),
    }),
    MurunaModule.registerClientAsync({ name: 'shipping', ...fromConfig, useFactory: ({ url }) => ({ baseUrl: url }) }),
    MurunaModule.registerClient({ name: 'other', baseUrl: upstream.url }),
    Feature,
  ];
  const app = await (await Test.createTestingModule({ imports }).compile()).createNestApplication().init();
  onTestFinished(() => app.close());

  await request(app.getHttpServer()).get('/').set('x-correlation-id', 'one').expect(200);
  await request(app.getHttpServer()).get('/').expect(429);
  expect(upstream.requests).toMatchObject([{ headers: { 'x-correlation-id': 'one' } }]);
});

test('a request that the body parser refuses has its log line', async () => {
  const { url, logs } = await nestApp({}, {});
  await send(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{' });
  await vi.waitFor(() => expect(logs).toMatchObject([{ res: { statusCode: 400 } }]));
});

test('a worker without a server has its clients, and closes them', async () => {
  @Module({ imports: [root()] })
  class Worker {}
  const app = await NestFactory.createApplicationContext(Worker, { logger: false });
  const client = app.get(RESILIENCE).client({ name: 'mail', baseUrl: (await fakeUpstream()).url, retry: false });
  expect((await client.get('/')).status).toBe(200);
  await app.close();
  await expect(client.get('/')).rejects.toThrow();
});

test("close() lets requests finish before the application's hooks, which can still make calls", async () => {
  const [started, finish, steps, upstream] = [latch(), latch(), [], await fakeUpstream()];
  @Controller()
  class Api {
    constructor(@InjectClient('mail') private mail) {}
    @Get() async slow() {
      started.open();
      steps.push(await finish);
    }
    async onModuleDestroy() {
      // Nest 11 runs the hooks again when the test's clean-up closes the application a second time.
      if (steps.includes('hook')) return;
      steps.push('hook');
      steps.push((await this.mail.get('/')).status);
    }
  }
  const imports = [MurunaModule.registerClient({ name: 'mail', baseUrl: upstream.url })];
  const { app, url, resilience, logs } = await nestApp({}, { imports, controllers: [Api] });
  const reply = send(url);
  await started;
  const draining = nextEvent(resilience, 'shutdown');
  const closed = app.close();
  await draining;
  finish.open('request');
  await closed;
  expect([(await reply).status, steps]).toEqual([200, ['request', 'hook', 200]]);
  expect(logs.at(-1).msg).toBe('shutdown: stopped');
});

test('under return503OnClosing, requests are served during the delay that follows a signal', async () => {
  const clock = new ManualClock();
  const app = await createApp(
    { imports: [root({ clock })], controllers: controller(Get()) },
    { return503OnClosing: true },
  );
  await app.listen(0, '127.0.0.1');
  const draining = nextEvent(app.get(RESILIENCE), 'shutdown');
  process.once('SIGTERM', () => app.close()).emit('SIGTERM', 'SIGTERM');
  await draining;

  const { status } = await send(await app.getUrl());
  await clock.advance(30_000);
  expect(status).toBe(200);
});

test("PM2's kill_timeout gets a warning while it is shorter than a shutdown", async () => {
  vi.stubEnv('pm_id', '0');
  onTestFinished(() => vi.unstubAllEnvs());
  const { logs } = await nestApp({}, {});
  expect(logs).toMatchObject([{ msg: expect.stringMatching(/^PM2 kills .* 1600 ms .* can take 25000 ms/) }]);
});

function controller(...decorators) {
  class Api {
    handle() {}
  }
  const method = Object.getOwnPropertyDescriptor(Api.prototype, 'handle');
  for (const decorate of decorators) decorate(Api.prototype, 'handle', method);
  Controller()(Api);
  return [Api];
}

const idempotency = [{ name: 'once', scope: byUser }];
const rateLimits = [{ name: 'api', limit: 1 }];

test.each([
  [
    '@RateLimit() on Api.handle names "apl", which is not in MurunaModule\'s rateLimits. It has: api.',
    () => ({ imports: [root({ rateLimits })], controllers: controller(Get(), RateLimit('apl')) }),
  ],
  ['names "apl"', () => ({ imports: [root()], controllers: controller(Get(), SkipRateLimit('apl')) })],
  ['@RateLimit() takes a name', () => RateLimit({ limit: 1 })],
  ['needs MurunaModule.forRoot()', () => ({ controllers: controller(Post(), Idempotent('once')) })],
  ['imported twice', () => ({ imports: [root(), root()] })],
  [
    'a GET always runs',
    () => ({ imports: [root({ idempotency })], controllers: controller(Get(), Idempotent('once')) }),
  ],
  ['not an HTTP route', () => ({ imports: [root({ rateLimits })], providers: controller(RateLimit('api')) })],
  ['registerPostgres()', () => ({ imports: [root({ idempotency: [{ ...idempotency[0], store: 'db' }] })] })],
  [
    '@Transaction() on Api.handle needs',
    () => ({
      imports: [root({ idempotency })],
      controllers: controller(Post(), Idempotent('once'), (target, key) => Transaction()(target, key, 0)),
    }),
  ],
  ['rateLimits must be a list', () => ({ imports: [root({ rateLimits: rateLimits[0] })] })],
  ['true or false', () => ({ imports: [root({ rateLimits: [{ ...rateLimits[0], isGlobal: 'no' }] })] })],
  ['ttl', () => ({ imports: [root({ rateLimits: [{ ...rateLimits[0], ttl: 1000 }] })] })],
  ['throttlers', () => ({ imports: [root({ throttlers: [] })] })],
  ['delayMs must be a number of milliseconds', () => ({ imports: [root({ shutdown: { delayMs: '5s' } })] })],
  ["Nest's own hooks", () => ({ imports: [root({ shutdown: { onDrained() {} } })] })],
])('start-up fails with: %s', async (message, metadata) => {
  await expect(async () => (await createApp(metadata())).init()).rejects.toThrow(message);
});

test('a limit that no route has gets a warning, and a controller may be a provider too', async () => {
  const controllers = controller(Get(), RateLimit('api'));
  const more = [
    { name: 'forgotten', limit: 1 },
    { name: 'all', limit: 1, isGlobal: true },
  ];
  const { logs } = await nestApp({ rateLimits: [...rateLimits, ...more] }, { controllers, providers: controllers });
  expect(logs).toMatchObject([{ msg: 'MurunaModule: "forgotten" in rateLimits applies to no route.' }]);
});

test('start-up fails on another platform', async () => {
  @Module({ imports: [root()] })
  class AppModule {}
  const adapter = Object.assign(new ExpressAdapter(), { getType: () => 'fastify' });
  const app = await NestFactory.create(AppModule, adapter, { logger: false, abortOnError: false });
  onTestFinished(() => app.close());
  await expect(app.init()).rejects.toThrow("needs Nest's Express platform, not fastify");
});
