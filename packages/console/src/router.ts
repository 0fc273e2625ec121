import { extname } from 'node:path';
import express, { type NextFunction, type Request, type Response, type Router } from 'express';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];

const HEADERS = {
  'Content-Security-Policy': POLICY.join('; '),
  'Cache-Control': 'no-cache',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
};

/** Links are relative, because a proxy may have put the page under a prefix that this process never sees. */
async function sendPage(req: Request, res: Response): Promise<void> {
  const { html } = await import('./page-files.js');
  const page = html.replaceAll('{assets}', req.path.endsWith('/') ? 'assets' : 'console/assets');
  res.set(HEADERS).type('html').send(page);
}

async function sendAsset(req: Request, res: Response, next: NextFunction): Promise<void> {
  const { assets } = await import('./page-files.js');
  const text = req.method === 'GET' || req.method === 'HEAD' ? assets.get(req.path) : undefined;
  if (text === undefined) next();
  else res.set(HEADERS).type(extname(req.path)).send(text);
}

/** Serves `/console`, which holds no data: the page asks `/control`, beside it, with the operator's token. */
export function consoleRouter(): Router {
  return express
    .Router()
    .get('/console', (req, res, next) => void sendPage(req, res).catch(next))
    .use('/console/assets', (req, res, next) => void sendAsset(req, res, next).catch(next));
}
