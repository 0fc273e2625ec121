import { optionsCheck } from '@muruna/control/settings';
import { NAMED, SHED_SETTINGS } from '@muruna/core';
import { SHED_OPTIONS, Shedder, type ShedOptions } from '@muruna/inbound';
import type { Parts } from './parts.ts';

const checkOptions = optionsCheck('shed', NAMED, SHED_SETTINGS, SHED_OPTIONS);

export function makeShedder({ runtime, settings }: Parts, options: ShedOptions): Shedder {
  checkOptions(options);
  return settings.declare('shed', options.name, { ...options }, (resolved) => new Shedder(options, resolved, runtime));
}
