import { once } from 'node:events';
import express from 'express';
import { onTestFinished } from 'vitest';
import { fakeUpstream, instance, serve } from './harness.ts';

/** A client called shipping and its fake upstream, on a manual clock. Retries follow without a wait by default. */
export async function shippingClient(options = {}, instanceOptions = {}) {
  const parts = instance(instanceOptions);
  const upstream = await fakeUpstream();
  const settings = { name: 'shipping', baseUrl: upstream.url, retry: { baseMs: 0 }, ...options };
  return { ...parts, upstream, shipping: parts.resilience.client(settings) };
}

/** A policy called db, on a manual clock. */
export function dbPolicy(options = {}) {
  const parts = instance();
  return { ...parts, db: parts.resilience.policy({ name: 'db', ...options }) };
}

/** Resolves with the error, and fails if there is none. */
export function errorOf(promise) {
  return promise.then(
    (value) => Promise.reject(new Error(`Expected a failure, but got ${JSON.stringify(value)}`)),
    (error) => error,
  );
}

/** A list that grows with every event of that name. */
export function collect(source, name, pick = (event) => event) {
  const events = [];
  source.on(name, (event) => void events.push(pick(event)));
  return events;
}

export const hang = () => new Promise(() => undefined);

/** Work that ends only when its signal tells it to. */
export const untilAborted = ({ signal }) => once(signal, 'abort');

export const fail = () => Promise.reject(new Error('down'));

/** Work whose runs the test ends by hand, through `runs[n].resolve` and `runs[n].reject`. */
export function heldWork() {
  const runs = [];
  const work = ({ signal }) => new Promise((resolve, reject) => runs.push({ signal, resolve, reject }));
  return { runs, work };
}

/** Serves `handler` on every path, between `middleware()` and `errorHandler()`, and gives the URL. */
export function service(resilience, handler, middlewareOptions = undefined) {
  return serve(express().use(resilience.middleware(middlewareOptions), handler, resilience.errorHandler()));
}

/** Sends a request that the test can walk away from. `hangUp` resolves once the service has noticed. */
export function impatientCaller(resilience, url) {
  const controller = new AbortController();
  fetch(url, { signal: controller.signal }).catch(() => undefined);
  return {
    hangUp() {
      const noticed = new Promise((resolve) => resilience.on('request', resolve));
      controller.abort();
      return noticed;
    },
  };
}

/** Makes the upstream's next reply a stream that the test writes. Resolves with its `res` once the headers are out. */
export function nextStream(upstream, headers = {}) {
  return new Promise((resolve) =>
    upstream.script((_request, res) => {
      res.writeHead(200, headers).flushHeaders();
      resolve(res);
    }),
  );
}

/** Listens on a free loopback port until the test ends. `sockets` holds every connection so far. */
export async function listen(server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => undefined)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { port: server.address().port, sockets };
}
