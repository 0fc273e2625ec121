import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** A bare HTTP client, so that making the load costs little of the machine. */
export class Callers {
  #port;
  #idle = [];
  #isKeptAlive;
  #sent = 0;

  constructor(port, isKeptAlive) {
    this.#port = port;
    this.#isKeptAlive = isKeptAlive;
  }

  async open(count) {
    while (this.#isKeptAlive && this.#idle.length < count) {
      const socket = this.#connect();
      await once(socket, 'connect');
      this.#idle.push(socket);
    }
  }

  /** Resolves with the status, or 0 when the caller gave up and hung up. */
  get(path, { priority = 'normal', timeoutMs = 1000, address } = {}) {
    const socket = this.#idle.shift() ?? this.#connect();
    const connection = this.#isKeptAlive ? 'keep-alive' : 'close';
    const headers = `host: bench\r\nconnection: ${connection}\r\nx-user: ${this.#sent++ % 5000}\r\nx-priority: ${priority}`;
    const forwarded = address === undefined ? '' : `\r\nx-forwarded-for: ${address}`;
    socket.write(`GET ${path} HTTP/1.1\r\n${headers}${forwarded}\r\n\r\n`);
    return new Promise((resolve) => {
      let reply = '';
      const finish = (status) => {
        clearTimeout(timer);
        socket.removeAllListeners('data');
        if (status !== 0 && this.#isKeptAlive && !/connection: close/i.test(reply)) this.#idle.push(socket);
        else socket.destroy();
        resolve(status);
      };
      const timer = setTimeout(() => finish(0), timeoutMs);
      socket.on('data', (text) => {
        reply += text;
        const body = reply.length - reply.indexOf('\r\n\r\n') - 4;
        if (body >= Number(/content-length: (\d+)/i.exec(reply)?.[1] ?? 0)) finish(Number(reply.slice(9, 12)));
      });
    });
  }

  close() {
    for (const socket of this.#idle) socket.destroy();
  }

  #connect() {
    return connect({ port: this.#port, host: '127.0.0.1', noDelay: true })
      .setEncoding('latin1')
      .on('error', () => {});
  }
}

/** Open-loop Poisson arrivals for `ms`. Resolves, once all are sent, with a promise of each one's result. */
export async function arrivals(perSecond, ms, random, send) {
  const startedAt = performance.now();
  const results = [];
  for (let dueAt = startedAt; dueAt < startedAt + ms; dueAt += (-Math.log(1 - random()) * 1000) / perSecond) {
    if (dueAt > performance.now()) await sleep(dueAt - performance.now());
    const [sentAt, isCritical] = [performance.now(), random() < 0.1];
    const sent = send(isCritical ? 'critical' : 'normal');
    results.push(
      sent.then((status) => ({ status, isCritical, atMs: sentAt - startedAt, ms: performance.now() - sentAt })),
    );
  }
  return results;
}

/** Successes a second from `callers` that each wait for their reply. */
export async function closedLoop(callers, ms, send) {
  const startedAt = performance.now();
  let successes = 0;
  const caller = async () => {
    while (performance.now() - startedAt < ms) if ((await send()) === 200) successes++;
  };
  await Promise.all(Array.from({ length: callers }, caller));
  return (successes * 1000) / (performance.now() - startedAt);
}
