import type { RequestHandler } from 'express';
import { z } from 'zod';

/** Answers 400 to a body that does not fit, and otherwise leaves only the checked fields in `req.body`. */
export function validBody(schema: z.ZodType): RequestHandler {
  return (req, res, next) => {
    const { data, error } = schema.safeParse(req.body);
    if (error !== undefined) {
      res.status(400).json({ error: z.prettifyError(error) });
      return;
    }
    req.body = data;
    next();
  };
}
