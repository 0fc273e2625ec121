import type { Response } from 'express';

/** Where guards keep what they know of a request, under symbols. A mock or a plain Node.js response has no `locals`. */
export function localsOf<Locals extends object>(res: Response): Locals {
  res.locals ??= Object.create(null);
  return res.locals as Locals;
}
