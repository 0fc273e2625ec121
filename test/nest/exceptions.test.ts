import { BadGatewayException, Catch, Controller, Get, Res, Scope, UseGuards } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { CircuitOpenError } from 'muruna';
import { InjectPolicy, MurunaModule } from 'muruna/nest';
import { expect, test, vi } from 'vitest';
import { send } from '../support/callers.ts';
import { nestApp } from './support.ts';

class CallingGuard {
  constructor(@InjectPolicy('stock') private stock) {}
  canActivate() {
    return this.stock.run(() => true);
  }
}

@Controller()
class Api {
  constructor(@InjectPolicy('stock') private stock) {}
  @Get() open() {
    return this.stock.run(() => 1);
  }
  @Get('guard') @UseGuards(CallingGuard) guarded() {}
  @Get('wrapped') wrapped() {
    return this.open().catch((cause) => Promise.reject(new Error('The SDK failed.', { cause })));
  }
  @Get('mapped') mapped() {
    return this.open().catch((cause) => Promise.reject(new BadGatewayException('Mine.', { cause })));
  }
  @Get('begun') begun(@Res() res) {
    res.write('half');
    return this.open();
  }
  @Get('bug') bug() {
    throw new TypeError('A bug.');
  }
}

function filter(status, ...classes) {
  @Catch(...classes)
  class Filter {
    catch(_error, host) {
      host.switchToHttp().getResponse().sendStatus(status);
    }
  }
  return new Filter();
}

const shop = (options = {}, providers = [], setUp = undefined) => {
  const imports = [MurunaModule.registerPolicy({ name: 'stock', breakerMode: 'open' })];
  return nestApp(options, { imports, controllers: [Api], providers }, setUp);
};
const statusesOf = (url, ...paths) => Promise.all(paths.map(async (path) => (await send(`${url}/${path}`)).status));

test.each(['', 'guard', 'wrapped'])('an open breaker at /%s is a 503, with err in the log line', async (path) => {
  const { url, logs } = await shop({ formatProblem: ({ code }) => ({ error: code }) });
  const reply = await send(`${url}/${path}`);
  expect(reply).toMatchObject({ status: 503, headers: { 'retry-after': expect.any(String) } });
  expect(reply.body).toEqual({ error: 'CIRCUIT_OPEN' });
  await vi.waitFor(() => expect(logs.at(-1)).toMatchObject({ res: { statusCode: 503 }, err: expect.any(Object) }));
});

test("other exceptions stay Nest's to answer, and are logged", async () => {
  const { url, logs } = await shop();
  expect(await send(`${url}/mapped`)).toMatchObject({ status: 502, body: { message: 'Mine.' } });
  expect(await send(`${url}/bug`)).toMatchObject({ status: 500, body: { statusCode: 500 } });
  await vi.waitFor(() => expect(logs.at(-1).err).toMatchObject({ message: 'A bug.' }));
});

test('a filter that catches everything gets everything else', async () => {
  const provided = await shop({}, [{ provide: APP_FILTER, useValue: filter(418) }]);
  const added = await shop({}, [], (app) => app.useGlobalFilters(filter(418, Error)));
  for (const { url } of [provided, added]) {
    expect(await statusesOf(url, '', 'guard', 'bug', 'mapped')).toEqual([503, 503, 418, 418]);
  }
});

test("a filter that names one of Muruna's errors gets it", async () => {
  const { url, logs } = await shop({}, [{ provide: APP_FILTER, useValue: filter(418, CircuitOpenError) }]);
  expect(await statusesOf(url, '')).toEqual([418]);
  await vi.waitFor(() => expect(logs.at(-1).err).toMatchObject({ code: 'CIRCUIT_OPEN' }));
});

test.each([
  [[], [503, 503, 418]],
  [[CircuitOpenError], [418, 418, 500]],
])('a request-scoped global filter that catches %o is treated like any other', async (classes, statuses) => {
  const useClass = filter(418, ...classes).constructor;
  const { url } = await shop({}, [{ provide: APP_FILTER, scope: Scope.REQUEST, useClass }]);
  expect(await statusesOf(url, '', 'guard', 'bug')).toEqual(statuses);
});

test('a reply that has begun is cut', async () => {
  const { url } = await shop();
  await expect(send(`${url}/begun`)).rejects.toMatchObject({ code: 'ECONNRESET' });
});

test('an exception is not left in res.err, where another request logger would write all its fields', async () => {
  let response;
  const keepResponse = (_req, res, next) => {
    response = res;
    next();
  };
  const { url, logs } = await shop({}, [], (app) => app.use(keepResponse).useGlobalFilters(filter(400)));
  await send(`${url}/bug`);
  await vi.waitFor(() => expect(logs.at(-1).err).toMatchObject({ message: 'A bug.' }));
  expect(response.err).toBeUndefined();
});
