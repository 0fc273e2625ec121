import { Agent } from 'undici';
import type { Shop } from './shop.ts';

export interface Visit {
  readonly path: string;
  readonly user?: string;
  /** Makes it a POST. */
  readonly json?: object;
}

export interface Answer {
  /** 0 when the connection failed or no reply came in time. */
  readonly status: number;
  readonly body: Record<string, unknown>;
  readonly retryAfter: string | undefined;
  readonly ms: number;
}

const BASKET = { items: ['kettle', 'mug'] };
const MAX_KEPT_ANSWERS = 20_000;
const TICK_MS = 10;

export const search = (user: string): Visit => ({ path: '/search?q=te', user });
export const quote = (user: string): Visit => ({ path: '/quote', user, json: BASKET });
export const order = (user: string): Visit => ({ path: '/orders', user, json: BASKET });
export const stockLevels = (): Visit => ({ path: '/stock' });
export const login = (user: string): Visit => ({ path: '/login', json: { user, password: 'guess' } });

export interface Flow {
  /** The latest 20,000, in the order that they came back. */
  readonly answers: Answer[];
  /** Resolves once every request has been answered. */
  stop(): Promise<Answer[]>;
}

/** The shop's visitors. They take turns over the checkout instances, as a load balancer would have them do. */
export class Traffic {
  readonly #shop: Shop;
  readonly #agent = new Agent({ headersTimeout: 8000 });
  readonly #flows = new Set<Flow>();
  #turn = 0;

  constructor(shop: Shop) {
    this.#shop = shop;
  }

  async send({ path, user, json }: Visit): Promise<Answer> {
    const { checkouts } = this.#shop;
    const startedAt = performance.now();
    try {
      const { statusCode, headers, body } = await this.#agent.request({
        origin: checkouts[this.#turn++ % checkouts.length]?.url,
        path,
        method: json === undefined ? 'GET' : 'POST',
        headers: { 'x-user': user, 'content-type': 'application/json' },
        body: JSON.stringify(json),
      });
      const retryAfter = headers['retry-after']?.toString();
      return {
        status: statusCode,
        body: (await body.json()) as Answer['body'],
        retryAfter,
        ms: performance.now() - startedAt,
      };
    } catch {
      return { status: 0, body: {}, retryAfter: undefined, ms: performance.now() - startedAt };
    }
  }

  /** Sends at a steady rate, however slowly the answers come. */
  start(perSecond: number, visit: (index: number) => Visit): Flow {
    const startedAt = performance.now();
    const pending = new Set<Promise<void>>();
    const answers: Answer[] = [];
    let sent = 0;
    const timer = setInterval(() => {
      const due = ((performance.now() - startedAt) * perSecond) / 1000;
      // After a pause, such as a laptop's sleep, what was missed is not made up.
      for (sent = Math.max(sent, Math.floor(due - perSecond / 4)); sent < due; sent++) {
        const request = this.send(visit(sent)).then((answer) => {
          pending.delete(request);
          if (answers.push(answer) > MAX_KEPT_ANSWERS) answers.shift();
        });
        pending.add(request);
      }
    }, TICK_MS);
    const flow: Flow = {
      answers,
      stop: async () => {
        clearInterval(timer);
        this.#flows.delete(flow);
        await Promise.all(pending);
        return answers;
      },
    };
    this.#flows.add(flow);
    return flow;
  }

  async close(): Promise<void> {
    await Promise.all([...[...this.#flows].map((flow) => flow.stop()), this.#agent.destroy()]);
  }
}
