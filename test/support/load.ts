import { Agent } from 'undici';

/**
 * Sends `total` requests, `concurrency` at a time, to servers that the test started. It stops early when `signal`
 * aborts. Each result has the status (0 for a broken connection), the headers and the body.
 */
export async function send({ total, concurrency, request, signal }) {
  const agent = new Agent({ headersTimeout: 25_000, bodyTimeout: 25_000 });
  const results = [];
  let next = 0;
  async function worker() {
    while (next < total && !signal?.aborted) {
      const { url, ...options } = request(next++);
      const { origin, pathname, search } = new URL(url);
      try {
        const { statusCode, headers, body } = await agent.request({
          origin,
          path: pathname + search,
          method: 'GET',
          ...options,
        });
        results.push({ status: statusCode, headers, body: await body.text() });
      } catch (error) {
        results.push({ status: 0, error });
      }
    }
  }
  await Promise.all(Array.from({ length: concurrency }, worker));
  await agent.destroy();
  return results;
}

/** Steady traffic until `stop()`, which resolves with the results. */
export function background(request, concurrency = 4) {
  const controller = new AbortController();
  const limit = setTimeout(() => controller.abort(), 90_000);
  const results = send({ total: 500_000, concurrency, request, signal: controller.signal });
  return {
    stop() {
      clearTimeout(limit);
      controller.abort();
      return results;
    },
  };
}

export function countByStatus(results) {
  const counts = {};
  for (const { status } of results) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}
