import { type CodeOptions, setting } from '@muruna/core';

export const CONTROL_OPTIONS = {
  /** This service's name. It scopes everything kept in Redis. */
  service: setting.required(setting.name()),
  /** A YAML or JSON file of settings by name, reloaded when it changes. */
  policyFile: setting.text('the path of a YAML or JSON file'),
  /** Default `MURUNA_TOKEN`. Without one, nothing can be changed while running. */
  controlToken: setting.text('text'),
  /** Can look but not change. Default `MURUNA_READ_TOKEN`. */
  controlReadToken: setting.text('text'),
  /** Lets tests and the command inject faults into clients and policies. Nothing but this option can. */
  allowFaults: setting.flag(),
};

export type ControlOptions = CodeOptions<typeof CONTROL_OPTIONS>;
