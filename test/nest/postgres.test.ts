import { Catch, ConflictException, Controller, Post, Query, Res, UseFilters, UseGuards } from '@nestjs/common';
import { APP_INTERCEPTOR } from '@nestjs/core';
import { Idempotent, InjectPostgres, MurunaModule, Transaction } from 'muruna/nest';
import { tap } from 'rxjs';
import { expect, test } from 'vitest';
import { send } from '../support/callers.ts';
import { startPostgres } from '../support/postgres.ts';
import { describeWith } from '../support/programs.ts';
import { AuthGuard, as, byUser, nestApp } from './support.ts';

describeWith('postgres')('idempotency with a store', () => {
  test('an exception rolls back and frees the key, however it is answered', async () => {
    let failure;
    @Catch(RangeError)
    class Forgiving {
      catch(_error, host) {
        host.switchToHttp().getResponse().sendStatus(200);
      }
    }
    @Controller()
    @UseGuards(AuthGuard)
    @UseFilters(Forgiving)
    class Orders {
      constructor(@InjectPostgres('db') private db) {}
      @Post() @Idempotent('orders') async order(
        @Transaction() client,
        @Query('item') item,
        @Res({ passthrough: true }) res,
      ) {
        await client.query('insert into orders values ($1)', [item]);
        if (failure === 'filter') throw new RangeError();
        if (failure === 'begun') res.write('half');
        if (failure === 'handler' || failure === 'begun') throw new ConflictException();
        return { item };
      }
      @Post('count') async count() {
        return (await this.db.query('select item from orders')).rows;
      }
    }
    const failLate = () => {
      if (failure === 'interceptor') throw new ConflictException();
    };
    const server = await startPostgres();
    await server.call('create table orders (item text)');
    const { url } = await nestApp(
      { clock: undefined, idempotency: [{ name: 'orders', scope: byUser, store: 'db' }] },
      {
        imports: [MurunaModule.registerPostgres({ name: 'db', pool: server.pool(), timeoutMs: 10_000 })],
        controllers: [Orders],
        providers: [
          { provide: APP_INTERCEPTOR, useValue: { intercept: (_, next) => next.handle().pipe(tap(failLate)) } },
        ],
      },
    );
    const order = () => send(`${url}?item=tea`, as('ada', 'POST', { 'idempotency-key': 'k' }));

    for (const [kind, status] of Object.entries({ handler: 409, filter: 200, interceptor: 409, begun: 'cut' })) {
      failure = kind;
      const reply = await order().catch(() => ({ status: 'cut' }));
      expect([kind, reply.status, await server.call('select * from orders')]).toEqual([kind, status, []]);
    }
    failure = undefined;
    expect(await order()).toMatchObject({ status: 201, body: { item: 'tea' } });
    expect(await order()).toMatchObject({ status: 201, headers: { 'idempotent-replayed': 'true' } });
    expect((await send(`${url}/count`, as('ada', 'POST'))).body).toEqual([{ item: 'tea' }]);
  });
});
