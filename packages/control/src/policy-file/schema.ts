import { z } from 'zod';
import { KINDS, sectionOf, TUNABLE_KINDS } from '../kinds/kinds.ts';
import { group } from '../settings/fields.ts';
import { shapeOf } from '../settings/schema.ts';

export const FILE_SCHEMA: z.ZodType = group({
  $schema: z.string({ error: "the JSON Schema's address" }),
  version: z
    .literal(1, { error: '1, the only format that this release reads' })
    .describe("The file's format. Default 1."),
  ...Object.fromEntries(
    TUNABLE_KINDS.map((kind) => [
      sectionOf(kind),
      z.record(z.string(), group(shapeOf(KINDS[kind].settings)), { error: 'settings by name' }),
    ]),
  ),
});
