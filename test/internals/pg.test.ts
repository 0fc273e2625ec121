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
