import pg from 'pg';
import { expect, test } from 'vitest';

// test/postgres shows that a cancel request made with these reaches a real server.
test("a pg client has the key for a cancel request, and its connection's class can send one", () => {
  const client = new pg.Client();
  expect(Object.keys(client)).toEqual(expect.arrayContaining(['processID', 'secretKey']));
  const wire = new client.connection.constructor({});
  for (const method of [wire.connect, wire.requestSsl, wire.cancel, wire.stream.destroy])
    expect(method).toBeTypeOf('function');
});

test("a pg query can be sent behind other messages, and the first listener for the server's readiness is pg's own", () => {
  const query = new pg.Client.Query('select 1');
  for (const method of [query.requiresPreparation, query.submit, query.handleDataRow, query.handleCommandComplete])
    expect(method).toBeTypeOf('function');
  const client = new pg.Client();
  client._attachListeners(client.connection);
  expect(client.connection.listenerCount('readyForQuery')).toBe(1);
});
