import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import busboy from 'busboy';
import express from 'express';
import fileUpload from 'express-fileupload';
import express4 from 'express4';
import multer from 'multer';
import { describe, expect, test } from 'vitest';
import { instance, nextEvent, serve } from '../support/harness.ts';
import { scratchFolder } from '../support/processes.ts';
import { gate, till } from './till.ts';

/** Answers with the size of what reached the handler. */
async function uploader(mount, { framework = express, ...options } = {}) {
  const { resilience } = instance();
  const once = resilience.idempotency({ name: 'files', scope: () => 'ada', ...options });
  const service = { resilience, runs: 0 };
  const app = framework().post('/', framework.json(), ...mount(once), (req, res) => {
    const file = req.file ?? Object.values(req.files ?? {}).flat()[0];
    res.status(201).json({ run: ++service.runs, size: file?.size ?? req.size });
  });
  service.url = await serve(app);
  service.send = (body) => fetch(service.url, { method: 'POST', headers: { 'idempotency-key': 'k' }, body });
  return service;
}

function form(letter, size = 300_000) {
  const data = new FormData();
  data.set('title', 'Report');
  if (letter) data.set('file', new Blob([letter.padStart(size, '.')]), 'report.txt');
  return data;
}

function withBusboy(req, _res, next) {
  req.body = {};
  const parser = busboy({ headers: req.headers })
    .on('field', (name, value) => Object.assign(req.body, { [name]: value }))
    .on('file', (_, file) => file.on('data', ({ length }) => Object.assign(req, { size: (req.size ?? 0) + length })))
    .on('close', () => next());
  req.pipe(parser);
}

async function readRaw(req, _res, next) {
  req.size = (await buffer(req)).length;
  next();
}

async function expectToCompare(service, body, size) {
  expect(await (await service.send(body('a', size))).json()).toEqual({ run: 1, size });
  expect((await service.send(body('b', size))).status).toBe(422);
  expect(await (await service.send(body('a', size))).json()).toEqual({ run: 1, size });
}

describe.each([
  ['multer in memory', () => multer().single('file')],
  ['multer on disk', () => multer({ dest: scratchFolder() }).array('file')],
  ['multer with fields', () => multer().fields([{ name: 'file' }])],
  ['express-fileupload', () => fileUpload()],
  ['express-fileupload on disk', () => fileUpload({ useTempFiles: true, tempFileDir: scratchFolder() })],
])('%s', (_, parser) => {
  describe.each([
    ['before', (once) => [parser(), once]],
    ['after', (once) => [once, parser()]],
  ])('%s idempotency()', (_, mount) => {
    test.each([5, 300_000])('refuses another file of %i bytes, and replays the same one', async (size) => {
      await expectToCompare(await uploader(mount), form, size);
    });

    test('takes a form without a file', async () => {
      const service = await uploader(mount);
      expect([(await service.send(form())).status, (await service.send(form('a'))).status]).toEqual([201, 422]);
    });
  });
});

test('a body that busboy or the handler reads later is compared, and reaches them whole', async () => {
  await expectToCompare(await uploader((once) => [once, withBusboy]), form, 300_000);
  await expectToCompare(await uploader((once) => [once, readRaw]), (letter, size) => letter.repeat(size), 300_000);
});

const elsewhere = { _handleFile: (_req, { stream }, done) => stream.on('end', () => done(null, {})).resume() };

test.each([
  ['busboy', withBusboy, form('a')],
  ['a multer storage that keeps files elsewhere', multer({ storage: elsewhere }).any(), form('a')],
  ['a reader that left no req.body', readRaw, 'text'],
  ['such a reader in Express 4', readRaw, 'text', express4],
])(
  'a body already taken by %s is refused, unless the application fingerprints it',
  async (_, read, body, framework) => {
    const plain = await uploader((once) => [read, once], { framework });
    expect(await (await plain.send(body)).json()).toMatchObject({
      status: 415,
      detail: expect.stringContaining('fingerprint'),
    });
    const custom = await uploader((once) => [read, once], { framework, fingerprint: () => 'digest' });
    expect((await custom.send(body)).status).toBe(201);
  },
);

test('an unread body past the cap is refused with the cure', async () => {
  const service = await uploader((once) => [once, readRaw]);
  const reply = await service.send(Buffer.alloc(32 * 1024 * 1024 + 1));
  expect(await reply.json()).toMatchObject({ status: 413, detail: expect.stringContaining('parser') });
});

test('unread bodies have a total cap, of which one caller gets half, and their room comes back', async () => {
  const held = gate();
  const service = await till((_req, res) => held.then(() => res.status(201).end()));
  const upload = (key, user, body = Buffer.alloc(30 * 1024 * 1024)) =>
    service.pay({ key, body, headers: { 'x-user': user, 'content-type': 'application/octet-stream' } });
  const accepted = [...'abcd'].map((key) => upload(key, 'ada'));
  await expect.poll(() => service.runs, { timeout: 20_000 }).toBe(4);
  const refused = await upload('e', 'ada');
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([503, '1']);

  accepted.push(upload('a', 'bob'));
  await expect.poll(() => service.runs, { timeout: 20_000 }).toBe(5);
  held.open();
  await Promise.all(accepted);
  expect((await upload('e', 'ada')).status).toBe(201);
}, 60_000);

test('an upload that is cut off leaves its key free', async () => {
  const service = await uploader((once) => [once, readRaw]);
  const refused = nextEvent(service.resilience, 'idempotency');
  connect(new URL(service.url).port, '127.0.0.1').end(
    'POST / HTTP/1.1\r\nHost: files\r\nIdempotency-Key: k\r\nContent-Length: 5\r\n\r\nwh',
  );
  await refused;
  expect(await (await service.send('whole')).json()).toEqual({ run: 1, size: 5 });
});

test.each([
  ['with', (socket, head) => socket.write(`${head}0\r\n\r\n`)],
  ['after', (socket, head) => socket.write(head, () => setTimeout(() => socket.write('0\r\n\r\n'), 20))],
])('an empty chunked body that ends %s its head is run', async (_, send) => {
  const service = await uploader((once) => [once, readRaw]);
  const socket = connect(new URL(service.url).port, '127.0.0.1');
  send(
    socket,
    'POST / HTTP/1.1\r\nHost: f\r\nIdempotency-Key: k\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n',
  );
  expect(String(await buffer(socket))).toMatch(/^HTTP.1.1 201/);
});
