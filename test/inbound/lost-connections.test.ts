// A lost connection is the service's failure only if the service closed it.
import { once } from 'node:events';
import { connect } from 'node:net';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import busboy from 'busboy';
import fileUpload from 'express-fileupload';
import multer from 'multer';
import { describe, expect, test } from 'vitest';
import { EXPRESS_VERSIONS, latch, ok, send } from '../support/callers.ts';
import { instance, metric, nextEvent, serve } from '../support/harness.ts';

const PART = '--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\nhalf';
const UPLOAD = `POST / HTTP/1.1\r\nHost: shop\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 999\r\n\r\n${PART}`;
const GET = 'GET / HTTP/1.1\r\nHost: shop\r\n\r\n';

async function open(app, request) {
  const socket = connect(Number(new URL(await serve(app)).port), '127.0.0.1').on('error', () => {});
  socket.resume().write(request);
  return socket;
}

async function outcomeOf(resilience) {
  return /muruna_requests_total\{.*outcome="(\w+)".*\} 1/.exec(await resilience.registry.metrics())?.[1];
}

describe.each(EXPRESS_VERSIONS)('%s', (_version, express) => {
  const READERS = [
    ['multer', multer().single('f')],
    ['body-parser', express.raw({ type: () => true })],
    ['express-fileupload', [(req, _res, next) => req.on('error', next) && next(), fileUpload({ uploadTimeout: 0 })]],
    ['busboy', (req, _res, next) => req.on('aborted', () => next(new Error('cut'))).pipe(busboy(req))],
    ['a pipeline', (req, _res, next) => pipeline(req, new PassThrough().resume()).catch(next)],
    ['a handler that responds itself', (req, res) => req.resume().on('aborted', () => res.sendStatus(500))],
  ];

  describe.each(['end', 'resetAndDestroy'])('a caller that stops its upload with %s()', (stop) => {
    test.each(READERS)('is no failure with %s', async (_reader, read) => {
      const { resilience, logs } = instance();
      const [reading, responded] = [latch(), latch()];
      const app = express().use(resilience.middleware(), (req, res, next) => {
        next();
        setImmediate(reading.open);
        req.on('close', () => res.writableEnded && responded.open());
      });
      app.post('/', read, ok).use(resilience.errorHandler());
      app.use((_error, _req, res, _next) => responded.open(res.sendStatus(500)));
      const socket = await open(app, UPLOAD);
      await reading;
      socket[stop]();
      const [record] = await Promise.all([nextEvent(resilience, 'request'), responded]);

      expect([record.status, await outcomeOf(resilience)]).toEqual([499, 'aborted']);
      expect(logs.map(({ msg }) => msg)).toEqual(['request aborted']);
    });
  });

  test('an upload that stopped before middleware() ran is no failure', async () => {
    const { resilience } = instance();
    const arrived = latch();
    const slowCheck = (_req, res, next) => arrived.open(res.on('close', () => setImmediate(next)));
    const app = express().use(slowCheck, resilience.middleware(), (_req, res) => res.sendStatus(500));
    const socket = await open(app, UPLOAD);
    await arrived;
    socket.destroy();
    await nextEvent(resilience, 'request');
    expect(await outcomeOf(resilience)).toBe('aborted');
  });

  test('a 500 for an upload that the service could not store is a failure', async () => {
    const { resilience } = instance();
    const full = new PassThrough({ transform: (_chunk, _encoding, done) => done(new Error('disk full')) });
    const app = express().use(resilience.middleware(), (req, res) =>
      pipeline(req, full).catch(() => res.sendStatus(500)),
    );
    await Promise.all([nextEvent(resilience, 'request'), open(app, UPLOAD)]);
    expect(await outcomeOf(resilience)).toBe('error');
  });

  test.each([
    ['before the response', (res) => res.destroy(), 'res.destroy()'],
    ['with an error', (res) => res.destroy(new Error('disk')), 'disk'],
    ['during the response', (res) => res.write('half', () => res.destroy()), 'res.destroy()'],
  ])('res.destroy() %s is a failure', async (_when, destroy, message) => {
    const { resilience, logs } = instance();
    const url = await serve(express().use(resilience.middleware(), (_req, res) => destroy(res)));
    await Promise.all([nextEvent(resilience, 'request'), send(url).catch(() => {})]);

    expect(await metric(resilience, 'muruna_requests_total', { outcome: 'error' })).toBe(1);
    expect(logs).toMatchObject([{ msg: 'request errored', err: { message: expect.stringContaining(message) } }]);
  });

  test.each([
    ['an upload', UPLOAD, (req, res) => req.once('data', () => res.destroy())],
    ['an event stream', GET, (_req, res) => res.type('text/event-stream').write(':\n\n', () => res.destroy())],
    ['a 4xx', GET, (_req, res) => res.status(413).write('no', () => res.destroy())],
  ])('res.destroy() that stops %s is no failure', async (_what, request, handler) => {
    const { resilience } = instance();
    await Promise.all([
      nextEvent(resilience, 'request'),
      open(express().use(resilience.middleware(), handler), request),
    ]);
    expect(await outcomeOf(resilience)).toBe('aborted');
  });

  test.each([undefined, new Error('gone')])('res.destroy(%s) after a disconnect is no failure', async (error) => {
    const { resilience } = instance();
    const proxy = (req, res) => req.on('aborted', () => res.destroy(error)) && res.write('half');
    const socket = await open(express().use(resilience.middleware(), proxy), GET);
    await once(socket, 'data');
    socket.destroy();
    await nextEvent(resilience, 'request');
    expect(await outcomeOf(resilience)).toBe('aborted');
  });
});
