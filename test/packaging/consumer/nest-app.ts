// A user's Nest application. The test compiles it as ESM and as CommonJS, runs it, and stops it with a signal.

import { Controller, Get, Module, Sse } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { Policy } from 'muruna';
// biome-ignore lint/style/useImportType: Nest injects RateLimits by its class.
import { InjectPolicy, MurunaModule, RateLimit, RateLimits } from 'muruna/nest';
import { type Observable, of } from 'rxjs';

@Controller()
class Api {
  constructor(
    @InjectPolicy('stock') private readonly stock: Policy,
    limits: RateLimits,
  ) {
    limits.get('api');
  }

  @Get('stock')
  @RateLimit('api')
  show(): Promise<number> {
    return this.stock.run(() => 1);
  }

  @Sse('events')
  @RateLimit('api')
  events(): Observable<{ data: string }> {
    return of({ data: 'hello' });
  }

  @Get('stop')
  async stop(): Promise<void> {
    process.kill(process.pid, 'SIGTERM');
    await new Promise((resolve) => setTimeout(resolve, 100));
    console.log('request');
  }

  onModuleDestroy(): void {
    console.log('hook', performance.now() - stopAt >= 490 ? 'after the delay' : 'too early');
  }
}

@Module({
  imports: [
    MurunaModule.forRoot({
      service: 'consumer',
      logLevel: 'silent',
      rateLimits: [{ name: 'api', limit: 1, keyGenerator: async (req) => req.get('x-api-key') }],
      shutdown: { delayMs: 500 },
    }),
    MurunaModule.registerPolicy({ name: 'stock', breakerMode: 'open' }),
  ],
  controllers: [Api],
})
class AppModule {}

let stopAt = Infinity;

async function main(): Promise<void> {
  const app = await NestFactory.create(AppModule, { logger: ['error'] });
  await app.enableShutdownHooks().listen(0, '127.0.0.1');
  const url = await app.getUrl();
  for (const path of ['stock', 'stock', 'events']) console.log((await fetch(`${url}/${path}`)).status.toString());
  stopAt = performance.now();
  await (await fetch(`${url}/stop`)).text();
}

void main();
