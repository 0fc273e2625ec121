import { z } from 'zod';
import { group } from '../settings/fields.ts';
import { KINDS, SECTIONS, SHAPES } from '../settings/schema.ts';

export const FILE_SCHEMA: z.ZodType = group({
  $schema: z.string({ error: "the JSON Schema's address" }),
  version: z
    .literal(1, { error: '1, the only format that this release reads' })
    .describe("The file's format. Default 1."),
  ...Object.fromEntries(
    KINDS.map((kind) => [SECTIONS[kind], z.record(z.string(), group(SHAPES[kind]), { error: 'settings by name' })]),
  ),
});

/** What editors use to complete and check a policy file. */
export function policyJsonSchema(): object {
  return { ...z.toJSONSchema(FILE_SCHEMA, { target: 'draft-7' }), title: 'Muruna policy file' };
}
