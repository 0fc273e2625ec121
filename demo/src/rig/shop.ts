import { randomBytes } from 'node:crypto';
import type { RequestListener } from 'node:http';
import express from 'express';
import { pino } from 'pino';
import { type Checkout, type CheckoutOptions, createCheckout } from '../shop/checkout.ts';
import { createPayment, type Payment } from '../shop/payment.ts';
import type { Service } from '../shop/service.ts';
import { createShipping } from '../shop/shipping.ts';
import { createStock } from '../shop/stock.ts';
import { listen } from './listen.ts';
import { Mischief } from './mischief.ts';
import { RedisServer } from './redis-server.ts';

export interface ShopOptions {
  /** Starts a Redis, and a second checkout instance to share it. */
  readonly redis?: boolean;
  readonly logs?: boolean;
  /** Prefers ports 3000 and 9464 and those after them, where they are free. */
  readonly usualPorts?: boolean;
  /** The address that the services listen on. Default 127.0.0.1, where Redis always is. */
  readonly host?: string;
  /** The control token. Default: a random one. */
  readonly token?: string;
  /** For the checkout instances. */
  readonly checkout?: Pick<CheckoutOptions, 'policyFile' | 'databaseConnections'>;
}

export type Running<Kind extends Service> = Kind & {
  readonly url: string;
  readonly opsUrl: string;
  readonly mischief: Mischief;
};

export interface Shop {
  /** The first is the one to point people at. */
  readonly checkouts: readonly [Running<Checkout>, ...Running<Checkout>[]];
  readonly shipping: Running<Service>;
  readonly payment: Running<Payment>;
  readonly stock: readonly { readonly url: string; readonly mischief: Mischief }[];
  readonly redis: RedisServer | undefined;
  readonly token: string;
  close(): Promise<void>;
}

/** Starts every service of the shop in this process. */
export async function startShop(options: ShopOptions = {}): Promise<Shop> {
  const redis = options.redis ? await RedisServer.create() : undefined;
  const token = options.token ?? randomBytes(16).toString('hex');
  const logger = pino({ level: options.logs ? 'info' : 'silent' });
  const shared = { redis: redis?.url, controlToken: token, logger, allowFaults: true };
  const closers: (() => Promise<void>)[] = [];

  async function run<Kind extends Service>(service: Kind, place: number): Promise<Running<Kind>> {
    const open = (handler: RequestListener, firstPort: number): ReturnType<typeof listen> =>
      listen(handler, options.usualPorts ? firstPort + place : 0, options.host);
    const mischief = new Mischief();
    const api = await open(mischief.inFrontOf(service.app), 3000);
    const ops = await open(express().use(service.resilience.ops()), 9464);
    closers.push(async () => {
      service.stop?.();
      await Promise.all([api.close(), ops.close(), service.resilience.close()]);
    });
    return { ...service, url: api.url, opsUrl: ops.url, mischief };
  }

  const shipping = await run(createShipping(shared), 1);
  const payment = await run(createPayment(shared), 2);
  const stock = await Promise.all(
    [1, 2, 3].map(async (replica) => {
      const mischief = new Mischief();
      const { url, close } = await listen(mischief.inFrontOf(createStock(replica)));
      closers.push(close);
      return { url, mischief };
    }),
  );
  const urls = { shippingUrl: shipping.url, paymentUrl: payment.url, stockUrls: stock.map(({ url }) => url) };
  const checkout = (place: number): Promise<Running<Checkout>> =>
    run(createCheckout({ ...shared, ...options.checkout, ...urls }), place);
  const checkouts = [await checkout(0), ...(redis ? [await checkout(3)] : [])] as const;

  async function close(): Promise<void> {
    await Promise.all(closers.map((closeService) => closeService()));
    await redis?.stop();
  }
  return { checkouts, shipping, payment, stock, redis, token, close };
}
