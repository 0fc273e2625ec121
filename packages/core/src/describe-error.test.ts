import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeError } from './describe-error.ts';

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

function withMessageReplaced() {
  const error = new Error('GET /a?token=SECRET failed');
  error.stack = String(error.stack);
  error.message = 'lookup failed';
  return error;
}

test.each([
  ["a URL's password", new Error('cannot reach postgres://app:SECRET@db/shop')],
  ['a query', new Error('GET https://api.test/a?page=1&token=SECRET failed')],
  ['a bearer token', new Error('refused Bearer SECRET.abc')],
  ['the input of a failed parse', thrownBy(() => JSON.parse('{"card":SECRET}'))],
  ['a wrapped failed parse', new Error(`bad body: ${thrownBy(() => JSON.parse('{"card":SECRET}')).message}`)],
  ['an invalid header value', thrownBy(() => new Headers({ 'x-key': 'SECRET\nx' }))],
  ['a setting', new Error('host=db password=a&SECRET user=app')],
  ['a quoted setting', new Error("DB_PASSWORD = 'a SECRET'")],
  ['JSON', new Error(JSON.stringify({ apiKey: 'a" SECRET', client_secret: 'SECRET' }))],
  ['JSON inside JSON', new Error(JSON.stringify({ body: JSON.stringify({ accessToken: 'a SECRET' }) }))],
  ['a printed object', new Error("bad options { 'x-api-key': 'SECRET', secretAccessKey: 'SECRET' }")],
  ['a field', Object.assign(new Error('failed'), { config: { auth: 'SECRET' } })],
  ['a cause', new Error('failed', { cause: new Error('redis://:SECRET@cache') })],
  ['a thrown object', { password: 'SECRET' }],
  ['a stack whose message was replaced', withMessageReplaced()],
  ['a password that the cut would split', new Error(`${'x'.repeat(3980)} redis://a:SECRET-and-more@cache`)],
])('a secret in %s is left out', (_, error) => {
  expect(JSON.stringify(describeError(error))).not.toContain('SECRET');
});

test.each([
  ['password authentication failed for user "app"'],
  ['Invalid token: expired'],
  ["Unexpected token: '}'"],
  ['max_tokens=100 {"key":"sku-1"}'],
  ['{"password":"a","user":"bob"} token=a next', '{"password":"[redacted]","user":"bob"} token=[redacted] next'],
])('what is no secret stays in %s', (message, masked = message) => {
  expect(describeError(new Error(message)).message).toBe(masked);
});

test('a loop of causes ends, and a long message is cut', () => {
  const error = new Error('x '.repeat(50_000));
  error.cause = error;
  expect(describeError(error).message.length).toBeLessThanOrEqual(4000);
  expect(JSON.stringify(describeError(error)).match(/"cause"/g)).toHaveLength(4);
});

test('the errors inside an AggregateError are kept, since it says nothing itself', () => {
  const error = new AggregateError([
    new Error('connect ECONNREFUSED ::1'),
    new Error('connect ECONNREFUSED 127.0.0.1'),
  ]);
  expect(describeError(error).errors).toMatchObject(error.errors.map(({ message }) => ({ message })));
});

test('whatever an error was given as its fields, it is described in text', () => {
  const value = fc.anything({ withNullPrototype: true, withBigInt: true, key: fc.constantFrom('toString', 'message') });
  const fields = fc.dictionary(fc.constantFrom('message', 'stack', 'code', 'cause', 'errors', 'constructor'), value);
  fc.assert(
    fc.property(fc.boolean(), fields, (isAggregate, given) => {
      const description = describeError(Object.assign(isAggregate ? new AggregateError([]) : new Error('x'), given));
      const { type, message } = JSON.parse(JSON.stringify(description));
      expect([typeof type, typeof message]).toEqual(['string', 'string']);
    }),
    { numRuns: 500 },
  );
});

test('a secret is left out whatever text surrounds it', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'a/:@?&="\n ', '://', 'Bearer ', 'x'.repeat(1990)) });
  const quoted = fc.constantFrom('redis://app:SECRET@cache', '/a?token=SECRET', 'Bearer SECRET.abc');
  fc.assert(
    fc.property(noise, quoted, noise, (before, secret, after) => {
      expect(JSON.stringify(describeError(new Error(`${before} ${secret} ${after}`)))).not.toContain('SECRET');
    }),
    { numRuns: 500 },
  );
});
