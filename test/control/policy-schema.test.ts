import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { PolicyDocument } from '../../packages/control/src/policy-file/policy-document.ts';
import { ROOT } from '../support/processes.ts';
import { policyJsonSchema } from './descriptions.ts';

const SHIPPED = join(ROOT, 'policy.schema.json');

function verdicts(policy) {
  const byEditor = new Ajv({ strict: true }).validate(JSON.parse(readFileSync(SHIPPED, 'utf8')), policy);
  try {
    new PolicyDocument('policy.json', JSON.stringify(policy));
    return { byEditor, byService: true };
  } catch {
    return { byEditor, byService: false };
  }
}

test('the shipped JSON Schema is the one that the settings generate (vitest -u rewrites it)', async () => {
  await expect(`${JSON.stringify(policyJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(SHIPPED);
});

test.each([
  {},
  { $schema: './node_modules/muruna/policy.schema.json', version: 1 },
  { clients: { shipping: { timeoutMs: 500, retry: false, breaker: { failureRatio: 0.2 }, staleIfErrorMs: false } } },
  { policies: { db: { retry: true, bulkhead: { concurrency: 10, queue: 0 } } } },
  { limits: { api: { limit: 0, algorithm: 'token-bucket', burst: 5 } } },
  { sheds: { front: { minPriority: 'normal' } }, features: { 'new.search': { enabled: false } } },
])('an editor and the service both accept %j', (policy) => {
  expect(verdicts(policy)).toEqual({ byEditor: true, byService: true });
});

test.each([
  { version: 2 },
  { client: {} },
  { clients: { shipping: { timeout: 500 } } },
  { clients: { shipping: { retry: { attempts: 0 } } } },
  { clients: { shipping: { fault: { kind: 'error' } } } },
  { policies: { db: { staleIfErrorMs: 1000 } } },
  { limits: { api: { limit: 'ten' } } },
  { features: { search: false } },
])('an editor and the service both refuse %j', (policy) => {
  expect(verdicts(policy)).toEqual({ byEditor: false, byService: false });
});
