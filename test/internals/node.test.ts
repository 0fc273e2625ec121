// What the source relies on that Node.js does not document. docs/architecture.md says where and why.
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { Server as NetServer } from 'node:net';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';

/** One request that has reached a server, and is not answered yet. */
async function exchange() {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const caller = get({ host: '127.0.0.1', port: server.address().port }).on('error', () => {});
  const [req, res] = await once(server, 'request');
  return { server, caller, req, res };
}

test('a socket loses its parser when it is upgraded', async () => {
  const { server, req } = await exchange();
  expect(req.socket.parser).toBeTruthy();
  const headers = { connection: 'upgrade', upgrade: 'websocket' };
  get({ host: '127.0.0.1', port: server.address().port, headers }).on('error', () => {});
  const [, socket] = await once(server, 'upgrade');
  expect(socket.parser).toBeNull();
  socket.destroy();
});

test('socket.server is the server that accepted it', async () => {
  const { server, req } = await exchange();
  expect(req.socket.server).toBe(server);
});

test("net.Server's close stops an HTTP server accepting, and leaves its idle connections open", async () => {
  const { server, caller, req, res } = await exchange();
  res.end();
  const [reply] = await once(caller, 'response');
  await text(reply);
  NetServer.prototype.close.call(server);
  expect([server.listening, req.socket.destroyed]).toEqual([false, false]);
});

test("a request's and a response's events go through the object's own emit", async () => {
  const { req, res } = await exchange();
  const spies = [req, res].map((emitter) => vi.spyOn(emitter, 'emit'));
  await once(req.resume(), 'end');
  await once(res.end(), 'close');
  const [ofRequest, ofResponse] = spies.map(({ mock }) => mock.calls.map(([name]) => name));
  expect(ofRequest).toContain('end');
  expect(ofResponse).toEqual(expect.arrayContaining(['finish', 'close']));
});

test.each(['write', 'end', 'flushHeaders'])(
  "%s sends the head through the response's own writeHead",
  async (method) => {
    const { res } = await exchange();
    const writeHead = vi.spyOn(res, 'writeHead');
    res.statusCode = 503;
    res[method]('a');
    expect(writeHead.mock.calls).toEqual([[503]]);
  },
);

test("end does not pass its chunk to the response's write", async () => {
  const { res } = await exchange();
  const write = vi.spyOn(res, 'write');
  res.end('a');
  expect(write).not.toHaveBeenCalled();
});

test("pipe lets go of a closed response through the source's own unpipe", async () => {
  const { caller, res } = await exchange();
  const source = new Readable({ read() {} });
  const unpipe = vi.spyOn(source, 'unpipe');
  source.pipe(res);
  caller.destroy();
  await once(res, 'close');
  expect(unpipe.mock.calls[0][0]).toBe(res);
});
