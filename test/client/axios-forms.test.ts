import axios from 'axios';
import NodeFormData from 'form-data';
import { expect, test } from 'vitest';
import { errorOf, shippingClient } from '../support/dependencies.ts';

async function throughClientFetch() {
  const parts = await shippingClient();
  const api = axios.create({ baseURL: parts.upstream.url, adapter: 'fetch', env: { fetch: parts.shipping.fetch } });
  return { ...parts, api };
}

function filled(form) {
  form.append('label', 'parcel-17');
  return form;
}

test.each([
  ['a form from form-data', (api) => api.post('/', filled(new NodeFormData()))],
  ['such a form with progress', (api) => api.post('/', filled(new NodeFormData()), { onUploadProgress() {} })],
  ['an object for postForm', (api) => api.postForm('/', { label: 'parcel-17' })],
])("%s, which axios's fetch adapter loses, fails unsent and names guardAxios", async (_, send) => {
  const { api, upstream } = await throughClientFetch();
  const { code, message } = await errorOf(send(api));
  expect([code, message, upstream.count]).toEqual(['INVALID_REQUEST', expect.stringContaining('guardAxios'), 0]);
});

test('both fixes that the error names send the whole form', async () => {
  const { api, upstream, resilience } = await throughClientFetch();
  await api.post('/', filled(new FormData()));
  await resilience.guardAxios(axios.create({ proxy: false })).post(upstream.url, filled(new NodeFormData()));
  expect(upstream.requests.map(({ body }) => body.includes('parcel-17'))).toEqual([true, true]);
});
