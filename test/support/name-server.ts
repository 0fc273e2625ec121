import { createSocket } from 'node:dgram';
import dns from 'node:dns';
import { once } from 'node:events';
import { isIP } from 'node:net';

/**
 * A name server on loopback, which takes every look-up of this process until it is stopped. `answer(name, family)` gives
 * IPv4 addresses, or undefined for no reply at all. `lookups` lists the names that were given to `dns.lookup`, which fails.
 */
export async function startNameServer(answer) {
  const socket = createSocket({ type: 'udp4', recvBufferSize: 1 << 20 });
  socket.on('message', (query, { port, address }) => {
    const labels = [];
    let at = 12;
    for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
    const addresses = answer(labels.join('.').toLowerCase(), query.readUInt16BE(at + 1) === 1 ? 4 : 6);
    if (addresses === undefined) return;
    if (addresses.some((each) => !each.startsWith('127.'))) throw new Error('A name may lead only to loopback.');
    const head = [query[0], query[1], 0x81, 0x80, 0, 1, 0, addresses.length, 0, 0, 0, 0];
    const records = addresses.flatMap((each) => [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, ...each.split('.')]);
    socket.send(Buffer.from([...head, ...query.subarray(12, at + 5), ...records]), port, address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');

  const servers = [`127.0.0.1:${socket.address().port}`];
  const [before, lookup, Resolver] = [dns.getServers(), dns.lookup, dns.promises.Resolver];
  const lookups = [];
  dns.setServers(servers);
  dns.promises.Resolver = class extends Resolver {
    constructor(options) {
      super(options);
      this.setServers(servers);
    }
  };
  dns.lookup = (name, ...rest) => {
    if (isIP(name)) return lookup(name, ...rest);
    lookups.push(name);
    process.nextTick(rest.at(-1), new Error('dns.lookup is off'));
  };
  const stop = () => {
    Object.assign(dns, { lookup }).promises.Resolver = Resolver;
    dns.setServers(before);
    socket.close();
  };
  return { lookups, stop };
}
