import { Body, Controller, Get, Inject, Post, Req, Scope, Sse, UseGuards } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { correlationId } from 'muruna';
import { ConcurrencyLimit, Idempotent, RateLimit, RateLimits, SkipRateLimit } from 'muruna/nest';
import { of } from 'rxjs';
import { expect, test } from 'vitest';
import { latch, send, statuses } from '../support/callers.ts';
import { metric } from '../support/harness.ts';
import { AuthGuard, as, byUser, nestApp } from './support.ts';

test('one controller is limited to 10 a minute, by a decorator', async () => {
  class Items {
    @Get(':id') show() {
      return { id: correlationId() };
    }
  }
  @Controller('reports')
  @RateLimit('reports')
  class Reports extends Items {}
  @Controller('orders')
  class Orders extends Items {}
  const rateLimits = [{ name: 'reports', limit: 10, windowMs: 60_000 }];
  const { url, clock, resilience } = await nestApp({ rateLimits }, { controllers: [Reports, Orders] });

  expect(await statuses(10, `${url}/reports/1`)).toEqual(Array(10).fill(200));
  expect(await send(`${url}/reports/2`)).toMatchObject({ status: 429, headers: { 'retry-after': '60' } });
  expect(await statuses(11, `${url}/orders/1`)).toEqual(Array(11).fill(200));
  await clock.advance(60_000);
  expect((await send(`${url}/reports/3`, { headers: { 'x-correlation-id': 'nest' } })).body).toEqual({ id: 'nest' });
  const labels = { http_route: '/reports/:id' };
  expect(await metric(resilience, 'http_server_request_duration_seconds_count', labels)).toBe(12);
});

test("a limit counts by the user that a guard found, in a request's scope too, and can be charged", async () => {
  @Controller({ scope: Scope.REQUEST })
  class Api {
    constructor(@Inject(RateLimits) private limits) {}
    @RateLimit('user') @UseGuards(AuthGuard) @Get() async show(@Req() req) {
      await this.limits.get('user').charge(req, 1);
    }
  }
  const { url } = await nestApp(
    { rateLimits: [{ name: 'user', limit: 4, keyGenerator: byUser }] },
    { controllers: [Api] },
  );
  expect(await statuses(3, url, as('ada'))).toEqual([200, 200, 429]);
  expect(await statuses(1, url, as('bob'))).toEqual([200]);
});

test.each([
  [{}, 429],
  [{ beforeGuards: false }, 401],
  [{ keyGenerator: () => 'all' }, 401],
  [{ keyGenerator: () => 'all', beforeGuards: true }, 429],
])('with %o, a second request that a global guard would refuse gets %i', async (options, status) => {
  @Controller()
  class Api {
    @Get() show() {}
  }
  const { url } = await nestApp(
    { rateLimits: [{ name: 'all', limit: 1, isGlobal: true, ...options }] },
    { controllers: [Api], providers: [{ provide: APP_GUARD, useClass: AuthGuard }] },
  );
  expect(await statuses(2, url)).toEqual([401, status]);
});

test('a method can leave limits out and take them back, and an interceptor that answers skips none', async () => {
  @Controller()
  @SkipRateLimit('none')
  class Api {
    @Get('a') a() {}
    @Get('b') @SkipRateLimit() b() {}
    @Get('c') @SkipRateLimit() @RateLimit('none') c() {}
  }
  const common = { isGlobal: true, keyGenerator: () => 'all' };
  const rateLimits = [
    { name: 'none', limit: 0, ...common },
    { name: 'one', limit: 1, ...common },
  ];
  const providers = [{ provide: APP_INTERCEPTOR, useValue: { intercept: () => of('cached') } }];
  const { url } = await nestApp({ rateLimits }, { controllers: [Api], providers });
  expect(await statuses(2, `${url}/a`)).toEqual([200, 429]);
  expect(await statuses(2, `${url}/b`)).toEqual([200, 200]);
  expect(await statuses(1, `${url}/c`)).toEqual([429]);
});

test('an event stream is refused before it starts', async () => {
  @Controller()
  class Api {
    @Sse() @RateLimit('user') events() {
      return of({ data: 'hello' });
    }
  }
  const rateLimits = [{ name: 'user', limit: 1, keyGenerator: async () => 'ada' }];
  const { url } = await nestApp({ rateLimits }, { controllers: [Api] });
  expect((await send(url)).body).toContain('data: hello');
  expect(await send(url)).toMatchObject({ status: 429, body: { code: 'RATE_LIMITED' } });
});

test("a concurrency limit bounds each user's requests, and frees its places", async () => {
  const [started, finish] = [latch(), latch()];
  @Controller()
  @UseGuards(AuthGuard)
  @ConcurrencyLimit('exports')
  class Api {
    @Get('slow') slow() {
      started.open();
      return finish;
    }
    @Get() quick() {}
  }
  const concurrencyLimits = [{ name: 'exports', limit: 1, keyGenerator: byUser }];
  const { url } = await nestApp({ concurrencyLimits }, { controllers: [Api] });
  const slow = send(`${url}/slow`, as('ada'));
  await started;
  expect([(await send(url, as('ada'))).status, (await send(url, as('bob'))).status]).toEqual([429, 200]);
  finish.open();
  await slow;
  expect((await send(url, as('ada'))).status).toBe(200);
});

test("an idempotent route runs once for each user's key", async () => {
  let runs = 0;
  @Controller()
  class Api {
    @Post() @Idempotent('orders') @UseGuards(AuthGuard) order(@Body() { item }) {
      return { item, run: ++runs };
    }
  }
  const { url } = await nestApp({ idempotency: [{ name: 'orders', scope: byUser }] }, { controllers: [Api] });
  const headers = { 'idempotency-key': 'k', 'content-type': 'application/json' };
  const order = (user, item) => send(url, { ...as(user, 'POST', headers), body: JSON.stringify({ item }) });

  const first = { status: 201, body: { item: 'tea', run: 1 } };
  expect(await order('ada', 'tea')).toMatchObject(first);
  expect(await order('ada', 'tea')).toMatchObject({ ...first, headers: { 'idempotent-replayed': 'true' } });
  expect((await order('ada', 'jam')).status).toBe(422);
  expect((await order('bob', 'tea')).body.run).toBe(2);
});
