import http from 'node:http';
import { DynamoDBClient, GetItemCommand } from '@aws-sdk/client-dynamodb';
import { HttpService } from '@nestjs/axios';
import axios from 'axios';
import axiosRetry from 'axios-retry';
import express from 'express';
import got from 'got';
import { createProxyMiddleware } from 'http-proxy-middleware';
import nodeFetch from 'node-fetch';
import { onTestFinished } from 'vitest';
import { serve } from '../support/harness.ts';

export const UNGUARDED = {
  fetch: (...given) => fetch(...given),
  guardAxios: (instance) => instance,
  guardAgent: (agent) => agent,
};

export function agentOf(guards, options = {}) {
  const agent = guards.guardAgent(new http.Agent({ keepAlive: true, ...options }));
  onTestFinished(() => agent.destroy());
  return agent;
}

async function read(response) {
  const { status, redirected, url } = response;
  return { status, redirected, url, headers: Object.fromEntries(response.headers), body: await response.text() };
}

const throughAxios =
  (request) =>
  async ({ body: data, redirect, ...rest }) => {
    const reply = await request({ ...rest, data, proxy: false, ...(redirect === 'manual' && { maxRedirects: 0 }) });
    return { status: reply.status, headers: { ...reply.headers }, body: reply.data };
  };

/** Each takes `resilience` or `UNGUARDED`, and gives a function that sends `{ url, method, headers, body, signal }`. */
export const LIBRARIES = {
  fetch:
    (guards) =>
    ({ url, ...init }) =>
      guards.fetch(url, { ...init, duplex: 'half' }).then(read),
  axios: (guards) => throughAxios(guards.guardAxios(axios.create())),
  "axios's fetch adapter": (guards) => throughAxios(guards.guardAxios(axios.create({ adapter: 'fetch' }))),
  'axios with axios-retry'(guards) {
    const instance = guards.guardAxios(axios.create());
    axiosRetry(instance, { retries: 2, retryDelay: () => 0 });
    return throughAxios(instance);
  },
  "Nest's HttpService"(guards) {
    const service = new HttpService(axios.create());
    guards.guardAxios(service.axiosRef);
    return throughAxios((config) => new Promise((next, error) => service.request(config).subscribe({ next, error })));
  },
  got(guards) {
    const instance = got.extend({ agent: { http: agentOf(guards) }, retry: { backoffLimit: 1, noise: 0 } });
    return async ({ url, redirect, ...options }) => {
      const reply = await instance(url, { ...options, followRedirect: redirect !== 'manual' });
      return { status: reply.statusCode, headers: { ...reply.headers }, body: reply.body };
    };
  },
  'node-fetch'(guards) {
    const agent = agentOf(guards);
    return ({ url, ...init }) => nodeFetch(url, { ...init, agent }).then(read);
  },
  'the AWS SDK'(guards, endpoint) {
    const client = new DynamoDBClient({ ...AWS, endpoint, requestHandler: { httpAgent: agentOf(guards) } });
    // Every call is a POST to `/`, so the rest of the URL travels in the body.
    return async ({ url, signal }) => {
      const command = new GetItemCommand({ TableName: 'orders', Key: { url: { S: url } } });
      const { $metadata, Item } = await client.send(command, { abortSignal: signal });
      return { status: $metadata.httpStatusCode, body: Item };
    };
  },
  async 'http-proxy-middleware'(guards, target) {
    const on = { error: (error, _req, res) => res.status(599).json({ code: error.code, detail: error.detail?.code }) };
    const proxy = await serve(
      express().use(createProxyMiddleware({ target, changeOrigin: true, agent: agentOf(guards), on })),
    );
    return async ({ url, ...init }) => {
      const reply = await read(await fetch(url.replace(target, proxy), { ...init, duplex: 'half' }));
      if (reply.status !== 599) return { ...reply, url: undefined };
      throw Object.assign(new Error('The proxy failed'), { proxied: JSON.parse(reply.body) });
    };
  },
};

/** With these, the SDK looks nothing up. */
export const AWS = {
  region: 'eu-west-1',
  credentials: { accessKeyId: 'dummy', secretAccessKey: 'dummy' },
  defaultsMode: 'legacy',
  maxAttempts: 3,
};
process.env.AWS_EC2_METADATA_DISABLED = 'true';
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
