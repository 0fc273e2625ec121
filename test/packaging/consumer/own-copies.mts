import { Cluster, Redis } from 'ioredis5';
import { createResilience } from 'muruna';
import { pino } from 'pino8';
import { Registry } from 'prom-client14';

createResilience({ service: 'shop', redis: new Redis(), logger: pino(), registry: new Registry() });
createResilience({ service: 'shop', redis: new Cluster([]) });
// @ts-expect-error It is not a pino logger.
createResilience({ service: 'shop', logger: console });
// @ts-expect-error These are options, not a client.
createResilience({ service: 'shop', redis: { host: 'localhost' } });
