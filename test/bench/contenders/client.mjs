import { Agent } from 'node:http';
import { contend, cpuPerOperation } from './contend.mjs';

function measure(count, get) {
  return cpuPerOperation(count, 16, async () => {
    if ((await get()).price !== 7) throw new Error('wrong reply');
  });
}

await contend({
  async muruna(baseUrl) {
    const { createResilience } = await import('muruna');
    const client = createResilience({ service: 'bench' }).client({ name: 'shipping', baseUrl });
    return measure(15_000, async () => (await client.get('/estimate')).data);
  },
  async 'axios + axios-retry + opossum'(baseURL) {
    const [axios, axiosRetry, CircuitBreaker] = await Promise.all(
      ['axios', 'axios-retry', 'opossum'].map(async (name) => (await import(name)).default),
    );
    const client = axios.create({ baseURL, timeout: 2000, httpAgent: new Agent({ keepAlive: true }), proxy: false });
    axiosRetry(client, { retries: 2, retryDelay: axiosRetry.exponentialDelay });
    const breaker = new CircuitBreaker(() => client.get('/estimate'), { timeout: 10_000 });
    return measure(4000, async () => (await breaker.fire()).data);
  },
  async 'guarded axios'(baseURL) {
    const [{ default: axios }, { createResilience }] = [await import('axios'), await import('muruna')];
    const resilience = createResilience({ service: 'bench' });
    resilience.client({ name: 'shipping', baseUrl: baseURL, timeoutMs: 2000, retry: { attempts: 3 } });
    const client = axios.create({ baseURL, httpAgent: new Agent({ keepAlive: true }), proxy: false });
    resilience.guardAxios(client);
    return measure(4000, async () => (await client.get('/estimate')).data);
  },
  async 'undici.request'(baseUrl) {
    const { request } = await import('undici');
    return measure(15_000, async () => (await request(`${baseUrl}/estimate`)).body.json());
  },
});
