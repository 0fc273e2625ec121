import { field, shapeOf } from '@muruna/control/settings';
import { SHED_SETTINGS } from '@muruna/core';
import { Shedder, type ShedOptions } from '@muruna/inbound';
import type { z } from 'zod';
import { checkNamed, optionsSchema, type Parts } from './parts.ts';

const SCHEMA: z.ZodType = optionsSchema({
  ...shapeOf(SHED_SETTINGS),
  priority: field.orCallback(field.oneOf('critical', 'normal', 'low'), '"critical", "normal" or "low"'),
  keyGenerator: field.callback(),
});

export function makeShedder({ runtime, settings }: Parts, options: ShedOptions): Shedder {
  checkNamed('shed', SCHEMA, options);
  return settings.declare('shed', options.name, { ...options }, (resolved) => new Shedder(options, resolved, runtime));
}
