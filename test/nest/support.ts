import { Module, UnauthorizedException } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { MurunaModule, RESILIENCE } from 'muruna/nest';
import { ManualClock } from 'muruna/testing';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';

export class AuthGuard {
  async canActivate(context) {
    const req = context.switchToHttp().getRequest();
    req.user = req.get('x-user');
    if (req.user === undefined) throw new UnauthorizedException();
    return true;
  }
}

export const byUser = (req) => req.user;

export const as = (user, method = 'GET', headers = {}) => ({ method, headers: { 'x-user': user, ...headers } });

export async function createApp(metadata, options = {}) {
  @Module(metadata)
  class AppModule {}
  const app = await NestFactory.create(AppModule, { logger: false, abortOnError: false, ...options });
  onTestFinished(() => app.close());
  return app;
}

/** A listening application on a manual clock. `setUp` stands for main.ts. */
export async function nestApp(options, { imports = [], ...metadata }, setUp = (_app) => {}) {
  const logs = [];
  const clock = new ManualClock();
  const logger = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  const root = MurunaModule.forRoot({ service: 'test', clock, logger, ...options });
  const app = await createApp({ imports: [root, ...imports], ...metadata });
  setUp(app);
  await app.listen(0, '127.0.0.1');
  return { app, url: await app.getUrl(), resilience: app.get(RESILIENCE), clock, logs };
}
