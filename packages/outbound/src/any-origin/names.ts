import dns from 'node:dns';
import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { sleep } from '@muruna/core';

const HOSTS_FILE = process.platform === 'win32' ? `${process.env.SystemRoot}/System32/drivers/etc/hosts` : '/etc/hosts';

/** How long one family's addresses wait for the other's. Some name servers never answer for IPv6. */
const OTHER_FAMILY_MS = 300;

/** The addresses of each name in a hosts file. */
export function parseHosts(text: string): Map<string, string[]> {
  const hosts = new Map<string, string[]>();
  for (const line of text.toLowerCase().split('\n')) {
    const [address = '', ...names] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (isIP(address)) for (const name of names) hosts.set(name, [...(hosts.get(name) ?? []), address]);
  }
  return hosts.has('localhost') ? hosts : hosts.set('localhost', ['127.0.0.1', '::1']);
}

/** Avoids `dns.lookup`: it has few threads, and a name server that never responds could block them all. */
export class Names {
  readonly #resolver = new dns.promises.Resolver({ timeout: 1000, tries: 3 });
  readonly #hosts = parseHosts(existsSync(HOSTS_FILE) ? readFileSync(HOSTS_FILE, 'utf8') : '');

  constructor() {
    // Setting the system's own servers again would lose a link-local one's interface.
    const servers = dns.getServers();
    if (String(servers) !== String(this.#resolver.getServers())) this.#resolver.setServers(servers);
  }

  async addressesOf(name: string): Promise<string[]> {
    const listed = this.#hosts.get(name);
    if (listed !== undefined) return listed;
    const families = [this.#resolver.resolve4(name), this.#resolver.resolve6(name)];
    await Promise.any(families).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));
    const late = sleep(OTHER_FAMILY_MS, [], { ref: false });
    return (await Promise.all(families.map((family) => Promise.race([family.catch(() => []), late])))).flat();
  }

  close(): void {
    this.#resolver.cancel();
  }
}
