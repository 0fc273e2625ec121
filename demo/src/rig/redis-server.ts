import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { listen } from './listen.ts';

/** A Redis of the demo's own, on a free port, which keeps nothing on disk and ends with this process. */
export class RedisServer {
  readonly url: string;
  readonly #port: number;
  #process: ChildProcess | undefined;

  private constructor(port: number) {
    this.#port = port;
    this.url = `redis://127.0.0.1:${port}`;
  }

  static async create(): Promise<RedisServer> {
    const placeholder = await listen(() => undefined);
    await placeholder.close();
    const server = new RedisServer(placeholder.port);
    await server.start();
    return server;
  }

  async start(): Promise<void> {
    const settings = [
      '--port',
      String(this.#port),
      '--bind',
      '127.0.0.1',
      '--save',
      '',
      '--dbfilename',
      `muruna-demo-${this.#port}.rdb`,
    ];
    const child = spawn('redis-server', settings, { cwd: tmpdir(), stdio: ['ignore', 'pipe', 'inherit'] });
    const kill = (): boolean => child.kill('SIGKILL');
    process.on('exit', kill);
    child.on('close', () => process.off('exit', kill));
    await once(child, 'spawn').catch(() => {
      throw new Error('This needs redis-server on the PATH. On Debian or Ubuntu: sudo apt-get install redis-server');
    });
    this.#process = child;
    await new Promise<void>((resolve, reject) => {
      createInterface(child.stdout).on('line', (line) => /Ready to accept/i.test(line) && resolve());
      child.on('exit', () => reject(new Error('redis-server stopped before it was ready.')));
    });
  }

  async stop(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }
}
