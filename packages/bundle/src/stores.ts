import {
  type ControlStore,
  type IdempotencyStore,
  type LimitStore,
  MemoryIdempotencyStore,
  MemoryLimitStore,
  MemoryPlaceStore,
  type PlaceStore,
  type Runtime,
} from '@muruna/core';
import {
  RedisConnection,
  RedisControlStore,
  RedisIdempotencyStore,
  RedisLimitStore,
  RedisPlaceStore,
  type RedisTarget,
} from '@muruna/redis';
import { untraced } from '@muruna/telemetry';

export interface Stores {
  readonly limits: LimitStore;
  readonly places: PlaceStore;
  readonly idempotency: IdempotencyStore;
  readonly control?: ControlStore;
  close(): void;
}

export function openStores(
  runtime: Runtime,
  service: string,
  redis: RedisTarget | undefined,
  fleetSize: () => number,
): Stores {
  const local = new MemoryLimitStore(runtime.clock);
  if (redis === undefined) {
    return {
      limits: local,
      places: new MemoryPlaceStore(),
      idempotency: new MemoryIdempotencyStore(runtime.clock),
      close: () => undefined,
    };
  }
  const connection = new RedisConnection(redis, service, runtime.events, untraced);
  const places = new RedisPlaceStore(connection);
  const idempotency = new RedisIdempotencyStore(connection);
  const stopListening = runtime.events.on('guard', async ({ kind }) => {
    if (kind !== 'idempotency') return;
    stopListening();
    const policy = await idempotency.evictionPolicy();
    if (policy === undefined) return;
    const message = `Redis's maxmemory-policy is ${policy}, so it may drop live idempotency keys. Set it to noeviction.`;
    runtime.events.emit('warning', { message });
  });
  return {
    limits: new RedisLimitStore(connection, local, fleetSize),
    places,
    idempotency,
    control: new RedisControlStore(connection),
    close(): void {
      places.close();
      connection.close();
    },
  };
}
