// Two workers of the shop behind one port.
import cluster from 'node:cluster';
import { fileURLToPath } from 'node:url';

cluster.setupPrimary({ exec: fileURLToPath(new URL('shop-service.mjs', import.meta.url)) });
cluster.fork();
cluster.fork();
