import { expect, test } from 'vitest';
import { till } from './till.ts';

const charge = (_req, res, run) => res.status(201).json({ charge: run });

test.each([
  ['/pay', '/PAY'],
  ['/pay', '/pay/'],
  ['/orders/a', '/orders/%61'],
  ['/orders/%C3%A9', '/orders/%c3%a9'],
  ['/orders/aB', '/orders/Ab'],
])('a key used at %s neither runs again nor is replayed at %s', async (first, second) => {
  const service = await till(charge);
  await service.pay({ path: first });
  expect((await service.pay({ path: second })).status).toBe(422);
  expect(service.runs).toBe(1);
});

test.each([
  ['gives NaN', () => Number(undefined)],
  ['gives an object', () => ({ id: 1 })],
  ['rejects without a reason', () => Promise.reject()],
  ["rejects with Express's word for the next route", () => Promise.reject('route')],
])('a request is not run when its scope %s', async (_, scope) => {
  const service = await till(charge, { scope });
  expect([(await service.pay()).status, service.runs]).toEqual([500, 0]);
});

test('a body nested too deeply to compare is refused as the fault of its sender', async () => {
  const service = await till(charge);
  const reply = await service.pay({ body: '['.repeat(40_000) + ']'.repeat(40_000) });
  expect(await reply.json()).toMatchObject({ status: 400, code: 'IDEMPOTENCY_BODY_TOO_DEEP' });
});

test("key takes the header's place, so a webhook runs once for each event ID", async () => {
  const service = await till(charge, { key: (req) => req.body.id });
  const deliver = async (id) => (await service.pay({ key: crypto.randomUUID(), json: { id } })).json();
  expect([await deliver('évt 1'), await deliver('évt 1'), await deliver(2)]).toEqual([
    { charge: 1 },
    { charge: 1 },
    { charge: 2 },
  ]);
  for (const id of [undefined, '', {}]) expect(await deliver(id)).toMatchObject({ code: 'IDEMPOTENCY_KEY_MISSING' });
});

test('a request for which key gives nothing runs unguarded only with required: false', async () => {
  const service = await till(charge, { key: (req) => req.body.id, required: false });
  expect([(await service.pay()).status, (await service.pay()).status, service.runs]).toEqual([201, 201, 2]);
});
