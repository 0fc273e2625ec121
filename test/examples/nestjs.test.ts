import 'reflect-metadata';
import { Controller, Get, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { correlationId } from 'muruna';
import { expect, onTestFinished, test } from 'vitest';
import { send, statuses } from '../support/callers.ts';
import { instance, metric } from '../support/harness.ts';

/** Decorators are applied as functions, because this repository's TypeScript settings leave their syntax off. */
function controller(prefix) {
  class Items {
    show() {
      return { id: correlationId() };
    }
  }
  Get(':id')(Items.prototype, 'show', Object.getOwnPropertyDescriptor(Items.prototype, 'show'));
  Controller(prefix)(Items);
  return Items;
}

test('one controller of a NestJS app is limited to 10 a minute', async () => {
  const { resilience, clock } = instance();
  const [Reports, Orders] = [controller('reports'), controller('orders')];
  class AppModule {
    configure(consumer) {
      consumer.apply(resilience.rateLimit({ name: 'reports', limit: 10, windowMs: 60_000 })).forRoutes(Reports);
    }
  }
  Module({ controllers: [Reports, Orders] })(AppModule);
  const app = await NestFactory.create(AppModule, { logger: false, abortOnError: false });
  onTestFinished(() => app.close());
  app.use(resilience.middleware());
  await app.listen(0, '127.0.0.1');
  const url = await app.getUrl();

  expect(await statuses(10, `${url}/reports/1`)).toEqual(Array(10).fill(200));
  expect(await send(`${url}/reports/2`)).toMatchObject({ status: 429, headers: { 'retry-after': '60' } });
  expect(await statuses(11, `${url}/orders/1`)).toEqual(Array(11).fill(200));
  await clock.advance(60_000);
  expect((await send(`${url}/reports/3`, { headers: { 'x-correlation-id': 'nest' } })).body).toEqual({ id: 'nest' });
  expect(await metric(resilience, 'http_server_request_duration_seconds_count', { http_route: '/reports/:id' })).toBe(
    12,
  );
});
