import type { Response } from 'express';

const EXPOSE_HEADERS = 'Access-Control-Expose-Headers';

/** Lets a script on another origin read these headers too. `names` is a list with commas. */
export function exposeHeaders(res: Response, names: string): void {
  const earlier = res.getHeader(EXPOSE_HEADERS);
  if (earlier === undefined) res.setHeader(EXPOSE_HEADERS, names);
  else if (earlier !== names)
    res.setHeader(EXPOSE_HEADERS, [...new Set(`${earlier},${names}`.match(/[^\s,]+/g))].join(', '));
}
