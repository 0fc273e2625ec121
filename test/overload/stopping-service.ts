import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import express from 'express';
import { onTestFinished } from 'vitest';
import { makeCertificates } from '../support/certificates.ts';
import { instance } from '../support/harness.ts';

/** A listening server with a shutdown that has no delay, and raw connections to it. */
export async function stoppingService(protocol) {
  const { resilience, clock, logs } = instance();
  const app = express().use(resilience.middleware());
  const certificates = protocol === 'https' ? makeCertificates() : undefined;
  const server = certificates ? createSecureServer(certificates.server, app) : createServer(app);
  const shutdown = resilience.gracefulShutdown(server, { signals: [], delayMs: 0 });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  /** `received` resolves with all that was read, once the connection has closed. */
  async function open({ isSecure = certificates !== undefined } = {}) {
    const target = { host: '127.0.0.1', port: server.address().port, ca: certificates?.ca };
    const socket = isSecure ? connectSecurely(target) : connect(target);
    onTestFinished(() => void socket.destroy());
    const chunks = [];
    socket.on('data', (chunk) => chunks.push(chunk)).on('error', () => {});
    const received = new Promise((resolve) => socket.on('close', () => resolve(Buffer.concat(chunks).toString())));
    await once(server, isSecure ? 'secureConnection' : 'connection');
    return { socket, received };
  }
  return { resilience, logs, app, server, ca: certificates?.ca, clock, shutdown, open };
}
