import type { Express } from 'express';
import type { Resilience } from 'muruna';

export interface Service {
  readonly app: Express;
  readonly resilience: Resilience;
  /** Stops the service's own background work. */
  stop?(): void;
}
