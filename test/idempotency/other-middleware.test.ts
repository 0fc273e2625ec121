import { releaseIdempotencyKey } from 'muruna';
import { expect, test } from 'vitest';
import { freePort } from '../support/processes.ts';
import { till } from './till.ts';

const charge = (_req, res, run) => res.status(201).json({ charge: run });

async function tillWithInner(handler, makeInner) {
  const service = await till(handler, { after: [(req, res, next) => inner(req, res, next)] });
  const inner = makeInner(service);
  return service;
}

test('one idempotency() that a request passes twice runs it once', async () => {
  const service = await tillWithInner(charge, ({ once }) => once);
  expect([(await service.pay()).status, (await service.pay()).status, service.runs]).toEqual([201, 201, 1]);
});

test('a release frees the key in each idempotency() on the route', async () => {
  const handler = (req, res, run) => {
    if (run > 1) return charge(req, res, run);
    releaseIdempotencyKey(res);
    res.status(503).end();
  };
  const service = await tillWithInner(handler, ({ resilience }) =>
    resilience.idempotency({ name: 'inner', scope: () => 'shop' }),
  );
  expect([(await service.pay()).status, (await service.pay()).status]).toEqual([503, 201]);
});

test('a reply is stored when an earlier limit passed its refused request on to this route', async () => {
  const handler = (_req, _res, next) => next('route');
  const service = await till(charge, { before: [(req, res, next) => limit(req, res, next)] });
  const limit = service.resilience.rateLimit({ name: 'outer', limit: 0, windowMs: 1000, handler });
  expect([(await service.pay()).status, (await service.pay()).status, service.runs]).toEqual([201, 201, 1]);
});

/** Answers in the handler's place while the key is being claimed, as a timeout middleware can. */
function impatient(req, res, next) {
  next();
  if (req.get('x-impatient')) res.status(504).end();
}
const unparsed = { body: undefined, headers: { 'x-impatient': '1' } };

test('a request answered by other middleware during its claim is not run, and its key is free', async () => {
  const service = await till(charge, { before: [impatient] });
  expect([(await service.pay(unparsed)).status, service.runs]).toEqual([504, 0]);
  expect((await service.pay({ body: undefined })).status).toBe(201);
});

test('a request answered by other middleware while the store fails crashes nothing', async () => {
  const service = await till(charge, { before: [impatient], redis: `redis://127.0.0.1:${await freePort()}` });
  expect([(await service.pay(unparsed)).status, (await service.pay()).status]).toEqual([504, 503]);
});
