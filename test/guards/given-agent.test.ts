import { once } from 'node:events';
import http from 'node:http';
import axios from 'axios';
import { expect, onTestFinished, test } from 'vitest';
import { collect, shippingClient } from '../support/dependencies.ts';

test('guardAgent guards the global agent itself, and a call that axios also guards counts once', async () => {
  const { resilience, upstream } = await shippingClient();
  const calls = collect(resilience, 'call');
  onTestFinished(() => void delete http.globalAgent.addRequest);

  resilience.guardAgent(http.globalAgent);

  const [response] = await once(http.get(upstream.url), 'response');
  await once(response.resume(), 'end');
  await resilience.guardAxios(axios.create({ proxy: false })).get(upstream.url);
  expect([calls.length, upstream.count]).toEqual([2, 2]);
});
